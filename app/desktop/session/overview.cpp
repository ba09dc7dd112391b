#include "app/desktop/session/overview.hpp"

#include "app/desktop/session/suggestion.hpp"
#include "transport/support/error.hpp"

namespace terascope::app {

void Trial::update() {
    // As derived columns the expressions are compiled, and no row is read.
    mining::Scope scope{scope_.source, scope_.derived};
    for (const transport::Definition& tried : {transport::Definition{"the filter", scope_.where},
                                               {"the selection", selection_},
                                               {"the weight", scope_.weight}}) {
        if (!tried.text.empty()) {
            scope.derived.push_back(tried);
        }
    }
    const mining::Description* answer = answer_.ask(mining::describe_query(scope));
    if (answer == nullptr) {
        // The user defined no such column, so the message does not speak of one.
        if (const std::string& failure = answer_.status().message;
            failure.starts_with("In the definition of `the ")) {
            report(failure.substr(failure.find(": ") + 2));
        }
        return;
    }
    mining::Description found = *answer;
    for (; scope.derived.size() > scope_.derived.size();
         scope.derived.pop_back(), found.table.columns.pop_back()) {
        const transport::Column& column = found.table.columns.back();
        const auto& [name, text] = scope.derived.back();
        if (name == "the weight" ? !column.numeric() : column.kind != transport::Kind::logical) {
            transport::fail("{} cannot be {}, which must be {}.", text, name,
                            name == "the weight" ? "a number" : "true or false, such as x > 0");
        }
    }
    description = std::move(found);
}

void Overview::show(mining::Scope scope, const transport::Table& table, std::string selection,
                    mining::Measure measure) {
    scope_ = std::move(scope);
    table_rows_ = table.rows;
    columns_ = surveyed_columns(table);
    selection_ = std::move(selection);
    measure_ = measure;
    invalidate();
    refresh();
}

void Overview::update() {
    if (!selection_.empty()) {
        selected_.ask(mining::grid_query(viz::narrowed(scope_, selection_), {}, {}));
    }
    if (!scope_.where.empty()) {
        filtered_.ask(mining::grid_query(scope_, {}, {}));
    }
    if (!columns_.empty()) {
        survey.ask(mining::teramap_query(scope_, columns_, {.bins = 0}));
    }
    if (columns_.size() >= 2 && surveyed() && (measure_ != mining::Measure::change || !selection_.empty())) {
        ranking.ask(mining::ranking_query(scope_, columns_, measure_, selection_));
    }
}

std::optional<std::uint64_t> Overview::rows() const {
    if (scope_.where.empty()) {
        return table_rows_;
    }
    return filtered_.exact() ? std::optional(filtered_->rows) : std::nullopt;
}

std::optional<std::uint64_t> Overview::selected_rows() const {
    return selected_.exact() ? std::optional(selected_->rows) : std::nullopt;
}

}  // namespace terascope::app
