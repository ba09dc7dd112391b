#pragma once

#include "viz/earth/data/structure.hpp"
#include "viz/pane/pane.hpp"

namespace terascope::viz {

/// The one time, the one level and the one step of every other dimension that a map shows.
class Slices {
public:
    /// Declares the sliders.
    static void declare(Settings& settings);

    explicit Slices(Client& client) : profiles_(client, "steps", Partials::first) {}

    /// Says whether the steps are known. `revisited` says that rows come back to the same places, as a
    /// grid's or stations' do and events' do not. `all_matter` keeps the sliders that change no colour.
    bool update(const mining::Scope& scope, const MapStructure& structure, const Settings& settings,
                bool revisited, bool all_matter);

    /// The rows of the chosen steps; the same at all times; and the rows of the first steps.
    [[nodiscard]] std::string filter() const;
    [[nodiscard]] std::string filter_but_time() const;
    [[nodiscard]] std::string first_filter() const;
    /// The chosen steps of the columns that `table` has.
    [[nodiscard]] std::string filter_within(const transport::Table& table) const;
    /// "1983-01-16 · lev 992.5 hPa".
    [[nodiscard]] std::string caption() const;
    [[nodiscard]] Slider slider(std::string_view name) const;

private:
    /// Each is one level, a stretch of time, or all of them.
    struct Steps {
        [[nodiscard]] std::size_t size() const;
        [[nodiscard]] std::string filter(std::size_t step) const;
        [[nodiscard]] std::string label(std::size_t step) const;
        /// Empty for the step that is all of them.
        [[nodiscard]] std::optional<std::size_t> index(std::size_t step) const;

        Axis axis;
        std::vector<double> levels;  ///< In the slider's order.
        bool stretches = false;      ///< Each runs from its level up to the next.
        std::optional<std::size_t> all;
        std::size_t date_length = std::string::npos;
        std::string slider;
        std::size_t chosen = 0;
        bool shown = true;
    };

    /// Joins the filters of the steps that `step_of` gives, leaving out the stacks for which it gives none.
    [[nodiscard]] std::string filter_of(
        const std::function<std::optional<std::size_t>(const Steps&)>& step_of) const;
    [[nodiscard]] static Steps steps_of(const mining::Profile& profile, transport::Role role, bool revisited);

    Slot<std::vector<mining::Profile>> profiles_;
    std::pair<std::uint64_t, bool> built_;
    std::vector<Steps> stacks_;
};

}  // namespace terascope::viz
