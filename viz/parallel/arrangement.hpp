#pragma once

#include <span>

#include "mining/algorithms/teramap.hpp"
#include "viz/pane/pane.hpp"
#include "viz/parallel/order.hpp"

namespace terascope::viz {

inline constexpr std::size_t most_parallel_axes = 100;

[[nodiscard]] Settings parallel_settings();

/// The `limits` setting, "T: 250 .. 300; U: 0 .. 9", by column. Throws transport::Error for other text.
[[nodiscard]] std::map<std::string, std::string> limits_by_column(std::string_view text);
/// Changes one column's part of that setting. Empty `limits` take it away.
void set_limits(Pane& pane, const std::string& column, const std::string& limits);

/// Finds out how the listed columns go together, and puts their axes in order and the right way up.
class Arrangement {
public:
    explicit Arrangement(Pane& pane) : pane_(pane) {}

    /// Call it from the pane's `update`. Says whether there are axes yet.
    bool update();

    /// From left to right.
    [[nodiscard]] const std::vector<Axis>& axes() const noexcept { return axes_; }
    /// Of an axis and the next, among the selected rows; NaN beside a category. The order and the flips
    /// follow all rows, so that a brush moves no axis.
    [[nodiscard]] double r(std::size_t place) const { return shown_[order_[place]][order_[place + 1]]; }

private:
    [[nodiscard]] std::vector<AxisChoice> choices() const;
    bool relate(std::span<const Axis> listed);

    Pane& pane_;
    Slot<std::vector<mining::Profile>> profiles_{pane_, "profiles", Partials::first};
    Slot<mining::TeraMap> map_{pane_, "correlations", Partials::first};
    Slot<mining::TeraMap> selected_map_{pane_, "selected correlations"};
    Slot<mining::Grids> tables_{pane_, "associations", Partials::first};
    Relations correlations_;  ///< With trends beside categories.
    Relations relations_;     ///< With associations beside categories, and 0 for NaN.
    Relations shown_;
    Relations ordered_for_;
    std::vector<std::size_t> best_;
    std::vector<std::size_t> order_;
    std::vector<Axis> axes_;
};

}  // namespace terascope::viz
