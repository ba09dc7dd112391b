// The Workbench's source and queries.
#include "app/desktop/session/workbench.hpp"

#include "mining/snap/snap.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

class SnapErrand final : public viz::Client {
public:
    explicit SnapErrand(mining::Query query) : query_(std::move(query)) {}

    viz::Slot<mining::Snap> snap{*this, "snap", viz::Partials::none};

private:
    void update() override { snap.ask(query_); }

    mining::Query query_;
};

bool was_interrupted(const viz::SlotBase* slot) {
    return slot->query() && slot->status().last() && !slot->exact();
}

}  // namespace

std::vector<viz::Client*> Workbench::clients() {
    const std::vector<viz::Pane*> visible = visible_panes();
    std::vector<viz::Client*> all(visible.begin(), visible.end());
    all.push_back(&overview_);
    for (const Errand& errand : errands_) {
        all.push_back(errand.client.get());
    }
    return all;
}

std::vector<viz::SlotBase*> Workbench::slots() {
    std::vector<viz::SlotBase*> all;
    for (const viz::Client* client : clients()) {
        all.insert(all.end(), client->slots().begin(), client->slots().end());
    }
    return all;
}

bool Workbench::pump() {
    const auto run = [this] {
        std::vector<viz::Client*> all = clients();
        all.push_back(&links_);
        return runner_.pump(all, interacting_ != 0 ? panes_.at(interacting_).pane.get() : nullptr);
    };
    bool replied = false;
    // What the replies set off is asked for at once, and may itself be answered by then.
    for (bool again = true; again;) {
        const bool had_index = !links_.pending();
        replied = run() || replied;
        finish_errands();
        follow_survey();
        aim_links();
        if (dragged_ && !had_index && !links_.pending()) {
            links_.follow(*dragged_, visible_panes());
        }
        for (viz::Pane* pane : visible_panes()) {
            const auto unanswered = [](const viz::SlotBase* slot) {
                return slot->pending() && !slot->current();
            };
            pane->refresh();
            if (!dragged_ && std::ranges::none_of(pane->slots(), unanswered)) {
                pane->set_live({});
            }
        }
        again = run();
        replied = replied || again;
    }
    return replied;
}

std::optional<Workbench::Progress> Workbench::progress() {
    std::optional<Progress> slowest;
    for (const viz::SlotBase* slot : slots()) {
        if (slot->pending() && (!slowest || slot->status().progress < slowest->done)) {
            slowest = {slot->status().message.empty() ? "Working" : slot->status().message,
                       slot->status().progress};
        }
    }
    return slowest;
}

bool Workbench::settled() {
    const viz::Client* held = interacting_ != 0 ? panes_.at(interacting_).pane.get() : nullptr;
    return errands_.empty() && !wants_default_panes_ && !links_.pending() &&
           std::ranges::none_of(
               clients(), [&](const viz::Client* client) { return client != held && client->pending(); });
}

void Workbench::cancel() {
    errands_.clear();
    pointed_ = 0;
    // Stopping one query can make a pane ask for the next in its chain.
    for (bool stopped = true; std::exchange(stopped, false);) {
        for (viz::SlotBase* slot : slots()) {
            if (slot->pending()) {
                slot->deliver({.state = mining::Reply::State::cancelled});
                stopped = true;
            }
        }
        follow_survey();
        std::ranges::for_each(clients(), &viz::Client::refresh);
    }
}

bool Workbench::interrupted() {
    return std::ranges::any_of(slots(), was_interrupted);
}

void Workbench::resume() {
    std::ranges::for_each(slots(), &viz::SlotBase::retry);
}

void Workbench::finish_errands() {
    const auto over = [](const Errand& errand) {
        return !errand.client->pending() || !errand.client->error().empty();
    };
    for (auto found = std::ranges::find_if(errands_, over); found != errands_.end();
         found = std::ranges::find_if(errands_, over)) {
        const Errand errand = std::move(*found);
        errands_.erase(found);
        try {
            if (const std::string error = errand.client->error(); !error.empty()) {
                throw transport::Error(error);
            }
            errand.finish();
        } catch (const transport::Error& error) {
            on_error(error.what());
        }
    }
}

void Workbench::attempt(mining::Scope scope, const std::string& selection, std::function<void()> then) {
    std::erase_if(errands_, [](const Errand& errand) { return errand.is_trial; });
    auto trial = std::make_unique<Trial>(scope, selection);
    auto adopt = [this, found = &trial->description, scope = std::move(scope), then = std::move(then)] {
        description_ = **found;
        table_ = std::make_shared<const transport::Table>(description_.table);
        scope_ = scope;
        scope_.source.table = table_->name;
        then();
        share_context();
    };
    errands_.push_back({std::move(trial), std::move(adopt), true});
}

void Workbench::open(Session session, std::function<void()> on_opened) {
    const mining::Scope scope = session.scope;
    last_tried_ = scope.source;
    const std::string selection = session.selection.expression();
    attempt(scope, selection, [this, session = std::move(session), on_opened = std::move(on_opened)] {
        reset_panes();
        history_ = {};
        history_.push(session.selection);
        named = session.named;
        measure_ = session.measure;
        layout = session.layout;
        wants_default_panes_ = session.panes.empty();
        for (const auto& [id, saved] : session.panes) {
            place(id, saved);
        }
        if (on_opened) {
            on_opened();
        }
    });
}

void Workbench::rescope(mining::Scope scope) {
    attempt(std::move(scope), selection().expression(), [] {});
}

void Workbench::define(const transport::Definition& derived) {
    mining::Scope scope = scope_;
    const auto same = std::ranges::find(scope.derived, derived.name, &transport::Definition::name);
    if (derived.name.empty() || derived.text.empty()) {
        transport::fail("A derived column needs a name and an expression.");
    }
    if (same != scope.derived.end()) {
        *same = derived;
    } else if (description_.table.find(derived.name)) {
        transport::fail("The table has a column {} already. Choose another name.", derived.name);
    } else {
        scope.derived.push_back(derived);
    }
    rescope(std::move(scope));
}

void Workbench::open_table(const std::string& name) {
    Session other{.scope = {scope_.source}};
    other.scope.source.table = name;
    open(std::move(other));
}

void Workbench::rank_by(mining::Measure measure) {
    measure_ = measure;
    share_context();
}

void Workbench::set_theme(const viz::Theme& theme) {
    theme_ = theme;
    share_context();
}

void Workbench::export_figure(PaneId id, const std::filesystem::path& path, viz::Size pixels) {
    const OpenPane& shown = panes_.at(id);
    const viz::Size size = shown.pane->size();
    // As large a copy of the pane as fits, so that the figure is what the user sees.
    const double scale = std::max(0.5, std::min(pixels.width / size.width, pixels.height / size.height));
    const auto figure = std::make_shared<Figure>(path, pixels, scale, scope_.source);
    std::unique_ptr<viz::Pane> copy = shown.kind->make();
    const SavedPane saved = session().panes.at(id);
    for (const auto& [name, value] : saved.settings) {
        copy->set(name, value);
    }
    copy->set_context(context_for(id));
    figure->fit(*copy);
    auto write = [this, figure, pane = copy.get(), path] {
        figure->write(*pane);
        on_notice("Saved " + path.filename().string());
    };
    errands_.push_back({std::move(copy), std::move(write)});
}

void Workbench::export_rows(const std::filesystem::path& path) {
    auto errand = std::make_unique<SnapErrand>(mining::snap_query(
        viz::narrowed(scope_, selection().expression()), {}, {.output = std::filesystem::absolute(path)}));
    auto tell = [this, snap = &errand->snap, path] {
        on_notice(fmt::format("Saved {} to {}", viz::count_text((*snap)->written), path.filename().string()));
    };
    errands_.push_back({std::move(errand), std::move(tell)});
}

}  // namespace terascope::app
