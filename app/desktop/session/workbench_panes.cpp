// The Workbench's panes, and the selection that links them.
#include "app/desktop/session/suggestion.hpp"
#include "app/desktop/session/workbench.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

constexpr std::size_t default_panes = 4;

SavedPane saved_form(const Workbench::OpenPane& open) {
    SavedPane saved{open.kind->name};
    for (const viz::Setting& setting : open.pane->settings().declared()) {
        if (const std::string& value = open.pane->settings().text(setting.name); value != setting.initial) {
            saved.settings.emplace_back(setting.name, value);
        }
    }
    return saved;
}

}  // namespace

Session Workbench::session() const {
    Session saved{
        .scope = scope_, .layout = layout, .selection = selection(), .named = named, .measure = measure_};
    for (const auto& [id, open] : panes_) {
        saved.panes[id] = saved_form(open);
    }
    return saved;
}

std::vector<viz::Pane*> Workbench::visible_panes() const {
    std::vector<viz::Pane*> visible;
    for (const auto& [id, open] : panes_) {
        if (layout.maximised == 0 || layout.maximised == id) {
            visible.push_back(open.pane.get());
        }
    }
    return visible;
}

PaneId Workbench::find_pane(std::string_view kind) const {
    const auto found =
        std::ranges::find_if(panes_, [&](const auto& entry) { return entry.second.kind->name == kind; });
    return found == panes_.end() ? 0 : found->first;
}

void Workbench::place(PaneId id, const SavedPane& saved) {
    const viz::PaneKind& kind = viz::pane_kind(saved.kind);
    viz::Pane& pane = *(panes_[id] = {&kind, kind.make()}).pane;
    last_pane_ = std::max(last_pane_, id);
    for (const auto& [name, value] : saved.settings) {
        pane.set(name, value);
    }
    pane.set_context(context_for(id));
    pane.on_request = [this, id](viz::Request request) { receive(id, std::move(request)); };
}

void Workbench::choose_for(OpenPane& open) {
    const mining::TeraMap* survey = overview_.survey.get();
    try {
        open.pane->choose(
            {.ranked = survey != nullptr ? telling_columns(*survey) : surveyed_columns(*table_)});
    } catch (const transport::Error& error) {
        on_notice(error.what());  // The pane stays, for the user to choose its columns.
    }
    open.chosen = saved_form(open);
}

PaneId Workbench::add_pane(std::string_view kind) {
    if (!is_open() || panes_.size() == max_panes) {
        transport::fail("A window holds up to {} panes, of an open source.", max_panes);
    }
    const PaneId id = last_pane_ + 1;
    place(id, {std::string(kind)});
    layout.add(id, kind == "rows" && panes_.size() > default_panes);
    choose_for(panes_.at(id));
    return id;
}

void Workbench::close_pane(PaneId id) {
    interact(0);
    pointed_ = 0;
    layout.remove(id);
    panes_.erase(id);
}

void Workbench::reset_panes() {
    while (!panes_.empty()) {
        close_pane(panes_.begin()->first);
    }
    wants_default_panes_ = is_open();
}

void Workbench::follow_survey() {
    if (wants_default_panes_ && overview_.surveyed()) {
        wants_default_panes_ = false;
        chosen_from_a_sample_ = overview_.survey.pending();
        for (const viz::PaneKind& kind : viz::pane_kinds()) {
            if (panes_.size() < default_panes && (kind.suits == nullptr || kind.suits(*table_))) {
                add_pane(kind.name);
            }
        }
    } else if (chosen_from_a_sample_ && !overview_.survey.pending()) {
        // What a pane settles on must not depend on which rows came first.
        chosen_from_a_sample_ = false;
        for (auto& [id, open] : panes_) {
            if (saved_form(open) == open.chosen && selection().clauses.empty() && interacting_ == 0) {
                choose_for(open);
            }
        }
    }
}

PaneId Workbench::reveal(std::string_view kind) {
    const PaneId id = find_pane(kind);
    layout.maximised = layout.maximised == id ? id : 0;
    return id != 0 ? id : add_pane(kind);
}

void Workbench::open_pair(const viz::OpenPair& pair) {
    viz::Pane& scatter = *panes_.at(reveal("scatter")).pane;
    scatter.set("x", pair.x);
    scatter.set("y", pair.y);
}

viz::Context Workbench::context_for(PaneId id) const {
    std::vector<viz::Brush> brushes = selection().brushes_of(id);
    if (dragged_ && id == interacting_) {
        std::erase_if(brushes, [&](const viz::Brush& brush) { return brush.key == dragged_->key; });
        brushes.push_back(*dragged_);
    }
    return {scope_, table_, selection().expression(), std::move(brushes), theme_};
}

void Workbench::share_context() {
    if (is_open()) {
        overview_.show(scope_, *table_, selection().expression(), measure_);
    }
    for (const auto& [id, open] : panes_) {
        open.pane->set_context(context_for(id));
    }
}

void Workbench::select(Selection selection) {
    history_.push(std::move(selection));
    share_context();
}

void Workbench::select_typed(const std::string& expression, Combine how) {
    const std::string text(viz::trimmed(expression));
    attempt(scope_, text, [this, text, how] { history_.push(selection().combined(how, text)); });
}

void Workbench::step_history(int by) {
    history_.step(by);
    share_context();
}

void Workbench::name_selection(const std::string& name) {
    if (name.empty() || selection().clauses.empty()) {
        transport::fail("Select some rows, and give them a name.");
    }
    std::erase_if(named, [&](const transport::Definition& older) { return older.name == name; });
    named.push_back({name, selection().expression()});
}

void Workbench::point_at(PaneId id, viz::Point at) {
    pointed_ = id;
    pointer_ = at;
}

void Workbench::interact(PaneId id, Combine how) {
    if (interacting_ != 0 && interacting_ != id) {
        viz::Pane& pane = *panes_.at(interacting_).pane;
        pane.set_interacting(false);
        dragged_.reset();
        pane.set_context(context_for(interacting_));
    }
    interacting_ = id;
    combine_ = how;
    if (id != 0) {
        panes_.at(id).pane->set_interacting(true);
    }
}

void Workbench::aim_links() {
    const std::vector<viz::Pane*> visible = visible_panes();
    if (pointed_ == 0 || combine_ != Combine::replace) {
        links_.aim({}, {}, nullptr, {});
        return;
    }
    // Pictures come before indexes, and a pan or zoom would ask for new ones at every step.
    if (!dragged_ && (interacting_ != 0 || std::ranges::any_of(visible, &viz::Client::pending))) {
        return;
    }
    std::ranges::for_each(visible, &viz::Client::refresh);
    const viz::Pane& pane = *panes_.at(pointed_).pane;
    std::vector<mining::GridAxis> axes = pane.brush_axes(pointer_);
    Selection rest = selection();
    std::erase_if(rest.clauses, [&](const Selection::Clause& clause) {
        const bool same_axes =
            std::ranges::equal(clause.brush.columns, axes, {}, {}, &mining::GridAxis::column);
        return clause.pane == pointed_ &&
               (dragged_ ? clause.brush.key == dragged_->key : same_axes || clause.brush.key.empty());
    });
    links_.aim(viz::narrowed(scope_, rest.expression()), std::move(axes), &pane, visible);
}

void Workbench::receive(PaneId id, viz::Request request) {
    if (auto* drag = std::get_if<viz::DragBrush>(&request)) {
        const bool first = !dragged_;
        dragged_ = std::move(drag->brush);
        if (first) {
            aim_links();
        }
        const auto start = std::chrono::steady_clock::now();
        last_follow_.first = links_.follow(*dragged_, visible_panes());
        last_follow_.second = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        panes_.at(id).pane->set_context(context_for(id));
    } else if (auto* set = std::get_if<viz::SetBrush>(&request)) {
        dragged_.reset();
        select(combine_ == Combine::replace ? selection().brushed(id, std::move(set->brush))
                                            : selection().combined(combine_, set->brush.expression));
    } else if (const auto* pair = std::get_if<viz::OpenPair>(&request)) {
        open_pair(*pair);
    } else if (const auto* rows = std::get_if<viz::ShowRows>(&request)) {
        std::vector<std::string> numbers(rows->numbers.size());
        std::ranges::transform(rows->numbers, numbers.begin(),
                               [](std::uint64_t number) { return std::to_string(number); });
        viz::Pane& table = *panes_.at(reveal("rows")).pane;
        table.set("picked-rows", viz::joined(numbers, ","));
        table.set("picked-where", rows->where);
    }
}

}  // namespace terascope::app
