#include "viz/density/rows.hpp"

#include <fmt/core.h>

#include <cmath>

#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {

std::string row_text(const mining::Points& points, std::size_t index, std::span<const Axis> axes) {
    constexpr std::size_t most_lines = 16;
    std::string text = "Row " + transport::with_commas(points.row_numbers[index] + 1);
    for (std::size_t place = 0; place < std::min(axes.size(), most_lines); ++place) {
        const Axis& axis = axes[place];
        const mining::PointColumn& column = points.columns[place];
        const double position = column.values[index];
        std::string value = "missing";
        if (std::isfinite(position)) {
            value = axis.categorical()
                        ? column.labels.at(static_cast<std::int32_t>(position))
                        : value_text(axis.value(position), axis.column, axis.whole_numbers ? 15 : 6);
        }
        text += fmt::format("\n{} = {}", axis.column.name, value);
    }
    return text;
}

std::string rows_text(std::uint64_t rows, std::optional<std::uint64_t> selected) {
    return selected ? count_text(*selected, "selected row") + " of " + transport::with_commas(rows)
                    : count_text(rows);
}

std::string caveats_text(const mining::Scope& scope, std::span<const Axis> axes, bool single_rows) {
    std::string text;
    if (!scope.weight.empty()) {
        text = single_rows ? " · single rows show no weight" : " · weighted by " + scope.weight;
    }
    for (const Axis& axis : axes) {
        if (axis.column.repeats > 1 && !axis.column.coordinate) {
            text += fmt::format(" · {} repeated {}×", axis.column.name,
                                transport::with_commas(axis.column.repeats));
        }
    }
    return text;
}

}  // namespace terascope::viz
