#pragma once

#include <list>

#include "app/desktop/session/figure.hpp"
#include "app/desktop/session/links.hpp"
#include "app/desktop/session/overview.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {

/// The open source, its panes and the selection that links them: all of the window's state, and
/// nothing of its look. No call blocks. What fails later goes to `on_error`, and changes nothing.
class Workbench {
public:
    struct OpenPane {
        const viz::PaneKind* kind = nullptr;
        std::unique_ptr<viz::Pane> pane;
        SavedPane chosen;  ///< What `choose` made of it.
    };
    struct Progress {
        std::string message;
        double done = 0;
    };

    /// `wake` is called, on another thread, when `pump` has something to do.
    Workbench(BackEnd& back_end, std::function<void()> wake) : runner_(back_end, std::move(wake)) {}

    /// Takes the back end's replies and starts new queries. Says whether any reply had come.
    bool pump();
    /// Empty when nothing that the user asked for is running.
    [[nodiscard]] std::optional<Progress> progress();
    /// Whether there is nothing more to wait for, brush indexes included.
    [[nodiscard]] bool settled();
    /// Stops all queries, and keeps what they have shown so far.
    void cancel();
    /// Whether `resume` would ask again for something that was cancelled or failed.
    [[nodiscard]] bool interrupted();
    void resume();

    void open(Session session, std::function<void()> on_opened = {});
    /// Other derived columns, filter or weight. The panes stay.
    void rescope(mining::Scope scope);
    void define(const transport::Definition& derived);
    void open_table(const std::string& name);
    [[nodiscard]] bool is_open() const noexcept { return table_ != nullptr; }
    /// The source of the latest `open`, whether or not it opened.
    [[nodiscard]] const transport::SourceSpec& last_tried() const noexcept { return last_tried_; }
    [[nodiscard]] Session session() const;
    [[nodiscard]] const mining::Scope& scope() const noexcept { return scope_; }
    [[nodiscard]] const mining::Description& description() const noexcept { return description_; }
    [[nodiscard]] const Overview& overview() const noexcept { return overview_; }
    [[nodiscard]] mining::Measure measure() const noexcept { return measure_; }
    void rank_by(mining::Measure measure);
    [[nodiscard]] const viz::Theme& theme() const noexcept { return theme_; }
    void set_theme(const viz::Theme& theme);

    [[nodiscard]] const std::map<PaneId, OpenPane>& panes() const noexcept { return panes_; }
    /// The first pane of a kind; 0 if there is none.
    [[nodiscard]] PaneId find_pane(std::string_view kind) const;
    /// Throws transport::Error for an unknown kind, or one pane too many.
    PaneId add_pane(std::string_view kind);
    void close_pane(PaneId id);
    void reset_panes();
    void open_pair(const viz::OpenPair& pair);

    [[nodiscard]] const SelectionHistory& history() const noexcept { return history_; }
    [[nodiscard]] const Selection& selection() const noexcept { return history_.current(); }
    void select(Selection selection);
    /// The same for text from the user, which is tried first.
    void select_typed(const std::string& expression, Combine how = Combine::replace);
    void step_history(int by);
    void name_selection(const std::string& name);

    /// The pointer rests in a pane, or with 0 in none: gets ready for a brush that starts there.
    void point_at(PaneId id, viz::Point at);
    /// A gesture in a pane begins, or with 0 ends. `how` is what its brush does to the selection.
    void interact(PaneId id, Combine how = Combine::replace);
    /// How many panes followed the last move of a brush, and the seconds that their views took.
    [[nodiscard]] std::pair<std::size_t, double> last_follow() const noexcept { return last_follow_; }

    /// Throws transport::Error if the file cannot be written.
    void export_figure(PaneId id, const std::filesystem::path& path, viz::Size pixels);
    void export_rows(const std::filesystem::path& path);

    Layout layout;
    std::vector<transport::Definition> named;  ///< Selections.
    std::function<void(const std::string&)> on_error = [](const std::string&) {};
    std::function<void(const std::string&)> on_notice = [](const std::string&) {};

private:
    /// A Client that is asked once, and what to do when it has its answers.
    struct Errand {
        std::unique_ptr<viz::Client> client;
        std::function<void()> finish;
        bool is_trial = false;
    };

    void attempt(mining::Scope scope, const std::string& selection, std::function<void()> then);
    void finish_errands();
    void place(PaneId id, const SavedPane& saved);
    void choose_for(OpenPane& open);
    void follow_survey();
    void receive(PaneId id, viz::Request request);
    PaneId reveal(std::string_view kind);
    void share_context();
    [[nodiscard]] viz::Context context_for(PaneId id) const;
    void aim_links();
    [[nodiscard]] std::vector<viz::Pane*> visible_panes() const;
    [[nodiscard]] std::vector<viz::Client*> clients();
    [[nodiscard]] std::vector<viz::SlotBase*> slots();

    Runner runner_;
    transport::SourceSpec last_tried_;
    mining::Scope scope_;
    mining::Description description_;
    std::shared_ptr<const transport::Table> table_;
    viz::Theme theme_ = viz::light_theme;
    mining::Measure measure_ = mining::Measure::pearson;
    Overview overview_;
    std::list<Errand> errands_;

    std::map<PaneId, OpenPane> panes_;
    PaneId last_pane_ = 0;
    bool wants_default_panes_ = false;
    bool chosen_from_a_sample_ = false;

    SelectionHistory history_;
    Links links_;
    PaneId pointed_ = 0;
    viz::Point pointer_;
    PaneId interacting_ = 0;
    Combine combine_ = Combine::replace;
    std::optional<viz::Brush> dragged_;
    std::pair<std::size_t, double> last_follow_;
};

}  // namespace terascope::app
