#include "app/desktop/session/selection.hpp"

namespace terascope::app {
namespace {

/// `not` alone would leave out the rows where the test is missing.
std::string complement(const std::string& filter) {
    return "not istrue(" + filter + ")";
}

}  // namespace

Selection Selection::typed(std::string expression) {
    return Selection{}.brushed(0, {.expression = std::move(expression)});
}

std::string Selection::expression() const {
    std::string text;
    for (const Clause& clause : clauses) {
        text = viz::both(text, clause.brush.expression);
    }
    return text;
}

std::vector<viz::Brush> Selection::brushes_of(PaneId pane) const {
    std::vector<viz::Brush> brushes;
    for (const Clause& clause : clauses) {
        if (clause.pane == pane) {
            brushes.push_back(clause.brush);
        }
    }
    return brushes;
}

Selection Selection::brushed(PaneId pane, viz::Brush brush) const {
    Selection next = *this;
    std::erase_if(next.clauses,
                  [&](const Clause& clause) { return clause.pane == pane && clause.brush.key == brush.key; });
    if (!brush.expression.empty()) {
        next.clauses.push_back({pane, std::move(brush)});
    }
    return next;
}

Selection Selection::combined(Combine how, const std::string& other) const {
    if (how == Combine::replace) {
        return typed(other);
    }
    if (other.empty()) {
        return *this;
    }
    if (how == Combine::add && !clauses.empty()) {
        return typed("(" + expression() + ") or (" + other + ")");
    }
    const std::string clause = how == Combine::subtract ? complement(other) : other;
    return brushed(0, {.key = clause, .expression = clause});
}

Selection Selection::inverted() const {
    if (clauses.size() == 1 && clauses.front().brush.key.starts_with("inverse of ")) {
        return typed(clauses.front().brush.key.substr(std::string_view("inverse of ").size()));
    }
    return clauses.empty() ? *this
                           : Selection{}.brushed(0, {.key = "inverse of " + expression(),
                                                     .expression = complement(expression())});
}

void SelectionHistory::push(Selection selection) {
    if (selection.expression() != current().expression()) {
        steps_.resize(++place_);
        steps_.push_back(std::move(selection));
    }
}

}  // namespace terascope::app
