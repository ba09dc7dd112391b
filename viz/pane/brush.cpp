#include "viz/pane/brush.hpp"

#include <fmt/core.h>

#include "transport/expression/names.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/pane/settings.hpp"

namespace terascope::viz {
namespace {

double edge_tolerance(const Axis& axis) {
    return (axis.high - axis.low) / 2000;
}

std::string category_filter(const Axis& axis, double first, double last) {
    std::vector<std::string> tests;
    for (std::size_t code = 0; code < axis.labels.size(); ++code) {
        if (first <= static_cast<double>(code) && static_cast<double>(code) <= last) {
            tests.push_back(axis.choice.operand + " == " + transport::quoted_text(axis.labels[code]));
        }
    }
    return tests.empty() ? "false" : joined(tests, " or ");
}

/// Moves `position` to a value that is short to write, and returns that value's text.
std::string edge_literal(const Axis& axis, double& position) {
    const double tolerance = edge_tolerance(axis);
    if (const auto units = axis.time_units()) {
        if (auto date = units->date(position)) {
            const double slack = tolerance * units->seconds_per_unit().value_or(0);
            for (const double step : {86400, 3600, 60, 1}) {
                if (const double second = std::round(date->second / step) * step;
                    std::abs(second - date->second) <= slack) {
                    date->second = second;
                    position = units->value(*date).value_or(position);
                    return transport::quoted_text(units->format(position));
                }
            }
        }
    }
    const double value =
        rounded(axis.value(position), axis.value(position + tolerance) - axis.value(position));
    position = axis.choice.log ? std::log10(value) : value;
    return exact_text(value);
}

/// Whether `and` could bind more tightly than something in the filter.
bool has_loose_or(std::string_view filter) {
    int depth = 0;
    for (std::size_t at = 0; at < filter.size(); ++at) {
        const char letter = filter[at];
        const auto in_word = [&](std::size_t place) {
            return place < filter.size() &&
                   (std::isalnum(static_cast<unsigned char>(filter[place])) != 0 || filter[place] == '_');
        };
        if (letter == '"' || letter == '\'' || letter == '`') {
            at = filter.find(letter, at + 1);
            if (at == std::string_view::npos) {
                return true;
            }
        } else if (letter == '(' || letter == ')') {
            depth += letter == '(' ? 1 : -1;
        } else if (depth <= 0 &&
                   (letter == '|' || (std::tolower(letter) == 'o' && !in_word(at - 1) && in_word(at + 1) &&
                                      std::tolower(filter[at + 1]) == 'r' && !in_word(at + 2)))) {
            return true;
        }
    }
    return false;
}

}  // namespace

Brush range_brush(const Axis& axis, double from, double to) {
    double low = std::min(from, to);
    double high = std::max(from, to);
    const std::string& name = axis.choice.operand;
    std::string expression;
    if (axis.categorical() || (axis.whole_numbers && !axis.time_units())) {
        low = std::floor(low + 0.5);
        high = std::max(low, std::ceil(high - 0.5));
        expression = axis.categorical()
                         ? category_filter(axis, low, high)
                         : fmt::format("{0} >= {1:.0f} and {0} <= {2:.0f}", name, low + 0.0, high + 0.0);
        low -= 0.5;
        high += 0.5;
    } else {
        const std::string least = edge_literal(axis, low);
        expression = fmt::format("{0} >= {1} and {0} <= {2}", name, least, edge_literal(axis, high));
    }
    return {.expression = expression, .columns = {axis.choice.binned()}, .intervals = {{low, high}}};
}

Brush box_brush(const Axis& x, const Axis& y, Point from, Point to) {
    Brush box = range_brush(x, from.x, to.x);
    const Brush upright = range_brush(y, from.y, to.y);
    box.expression = both(box.expression, upright.expression);
    box.columns.push_back(upright.columns.front());
    box.intervals.push_back(upright.intervals.front());
    return box;
}

Brush lasso_brush(const Axis& x, const Axis& y, std::span<const Point> corners) {
    const auto inside_formula = [](const Axis& axis) {
        return axis.choice.log ? axis.choice.binned() : axis.choice.operand;
    };
    Brush lasso{.columns = {x.choice.binned(), y.choice.binned()}};
    std::vector<std::string> arguments{inside_formula(x), inside_formula(y)};
    for (const Point corner : corners) {
        lasso.outline.push_back({rounded(corner.x, edge_tolerance(x)), rounded(corner.y, edge_tolerance(y))});
        arguments.push_back(exact_text(lasso.outline.back().x));
        arguments.push_back(exact_text(lasso.outline.back().y));
    }
    if (corners.size() >= 3) {
        lasso.expression = "inside(" + joined(arguments, ", ") + ")";
    }
    return lasso;
}

std::string both(const std::string& first, const std::string& second) {
    if (first.empty() || second.empty()) {
        return first + second;
    }
    const auto tight = [](const std::string& filter) {
        return has_loose_or(filter) ? "(" + filter + ")" : filter;
    };
    return tight(first) + " and " + tight(second);
}

mining::Scope narrowed(mining::Scope scope, const std::string& filter) {
    scope.where = both(scope.where, filter);
    return scope;
}

}  // namespace terascope::viz
