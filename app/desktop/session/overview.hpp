#pragma once

#include "app/desktop/session/session_file.hpp"
#include "mining/algorithms/describe.hpp"
#include "mining/algorithms/teramap.hpp"
#include "viz/pane/client.hpp"

namespace terascope::app {

/// Opens a source and tries its expressions, so that a mistake changes nothing.
class Trial final : public viz::Client {
public:
    Trial(mining::Scope scope, std::string selection)
        : scope_(std::move(scope)), selection_(std::move(selection)) {}

    /// Empty until it is known that all is well. Its `rows` ignores the filter.
    std::optional<mining::Description> description;

private:
    void update() override;

    mining::Scope scope_;
    std::string selection_;
    viz::Slot<mining::Description> answer_{*this, "description", viz::Partials::none};
};

/// What the window says beside the panes: columns, ranked pairs and counts.
class Overview final : public viz::Client {
public:
    void show(mining::Scope scope, const transport::Table& table, std::string selection,
              mining::Measure measure);

    /// Rows that pass the filter, and those of them that are selected. Empty until exact.
    [[nodiscard]] std::optional<std::uint64_t> rows() const;
    [[nodiscard]] std::optional<std::uint64_t> selected_rows() const;
    /// Whether the survey has said enough to choose columns from, or never will.
    [[nodiscard]] bool surveyed() const { return survey.current() || !survey.pending(); }

    viz::Slot<mining::TeraMap> survey{*this, "survey", viz::Partials::first};
    viz::Slot<mining::Ranking> ranking{*this, "ranking"};

private:
    void update() override;

    mining::Scope scope_;
    std::uint64_t table_rows_ = 0;
    std::vector<std::string> columns_;
    std::string selection_;
    mining::Measure measure_ = mining::Measure::pearson;
    viz::Slot<mining::Grids> filtered_{*this, "rows", viz::Partials::none};
    viz::Slot<mining::Grids> selected_{*this, "selected rows", viz::Partials::none};
};

}  // namespace terascope::app
