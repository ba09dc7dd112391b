#include "viz/earth/data/slices.hpp"

#include <fmt/core.h>

#include <array>

#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr std::array other_sliders{"step", "step-2", "step-3"};

/// Whether the greatest level is the one nearest the ground or the sea's surface.
bool surface_is_last(const mining::Profile& profile) {
    const std::string words = transport::in_lower_case(profile.column.units + " " + profile.column.name +
                                                       " " + profile.column.description);
    const auto says = [&](const char* word) { return words.find(word) != std::string::npos; };
    return profile.max <= 0 ||
           std::ranges::any_of(std::array{"pa ", " mb", "millibar", "sigma", "hybrid"}, says);
}

/// How much of the dates' text tells them apart: the day, or the time too.
std::size_t telling_length(const transport::TimeUnits& units, std::span<const double> levels) {
    constexpr double day = 86400;
    const double unit = units.seconds_per_unit().value_or(30 * day);
    const auto within_a_day = [&](double first, double second) {
        return (second - first) * unit < day * 0.999;
    };
    return std::ranges::adjacent_find(levels, within_a_day) == levels.end()
               ? units.format(levels.front()).find('T')
               : std::string::npos;
}

}  // namespace

void Slices::declare(Settings& settings) {
    settings.declare({.name = "time", .type = Setting::Type::slider, .label = "Time"});
    settings.declare({.name = "level", .type = Setting::Type::slider, .label = "Level"});
    for (const char* name : other_sliders) {
        settings.declare({.name = name, .type = Setting::Type::slider, .label = "Step"});
    }
}

std::size_t Slices::Steps::size() const {
    return levels.size() + (all ? 1 : 0);
}

std::optional<std::size_t> Slices::Steps::index(std::size_t step) const {
    step = std::min(step, size() - 1);
    return step == all ? std::nullopt : std::optional(all == 0U ? step - 1 : step);
}

std::string Slices::Steps::filter(std::size_t step) const {
    const auto at = index(step);
    if (!at || size() == 1) {
        return {};
    }
    const std::string name = transport::quoted_name(axis.column.name);
    const double level = levels[*at];
    if (stretches) {
        return both(name + " >= " + exact_text(level),
                    *at + 1 < levels.size() ? name + " < " + exact_text(levels[*at + 1]) : "");
    }
    if (axis.categorical()) {
        return name + " == " + transport::quoted_text(axis.text(level));
    }
    // A level is a double, which cannot hold a count of nanoseconds exactly.
    return (std::abs(level) > 1e15 ? "float(" + name + ")" : name) + " == " + exact_text(level);
}

std::string Slices::Steps::label(std::size_t step) const {
    const auto at = index(step);
    if (!at) {
        return "All times";
    }
    const auto text = [this](double level) {
        const auto units = axis.time_units();
        if (!units) {
            return axis.categorical() ? axis.text(level)
                                      : value_text(level, axis.column, level == std::round(level) ? 15 : 5);
        }
        std::string date = units->format(level).substr(0, date_length);
        std::ranges::replace(date, 'T', ' ');
        return date;
    };
    return (axis.time_units() ? "" : axis.column.name + " ") + text(levels[*at]) +
           (!stretches ? "" : " to " + text(*at + 1 < levels.size() ? levels[*at + 1] : axis.high));
}

Slices::Steps Slices::steps_of(const mining::Profile& profile, transport::Role role, bool revisited) {
    Steps steps{
        .axis = {.column = profile.column, .low = profile.min, .high = profile.max, .labels = profile.labels},
        .levels = profile.levels};
    const bool timed = role == transport::Role::time;
    if (profile.count == 0 || profile.min == profile.max) {
        steps.levels = {profile.min};
    } else if (steps.levels.empty() && timed) {
        constexpr int most_stretches = 60;
        steps.stretches = true;
        for (const Tick& tick : steps.axis.ticks(most_stretches)) {
            steps.levels.push_back(tick.position);
        }
        if (steps.levels.size() > 1 && steps.levels.front() > profile.min) {
            steps.levels.insert(steps.levels.begin(),
                                std::min(profile.min, 2 * steps.levels[0] - steps.levels[1]));
        }
    }
    if (steps.levels.empty() ||
        (steps.axis.categorical() && profile.max >= static_cast<double>(profile.labels.size()))) {
        transport::fail("Cannot step through {}. Choose one value of it with a filter.", profile.column.name);
    }
    if (const auto units = steps.axis.time_units(); units && profile.count > 0) {
        steps.date_length = telling_length(*units, steps.levels);
    }
    if (timed && steps.levels.size() > 1 && (!revisited || profile.column.repeats == 1)) {
        steps.all = revisited && !steps.stretches ? steps.levels.size() : 0;
    }
    if (!timed && !steps.axis.categorical() && surface_is_last(profile)) {
        std::ranges::reverse(steps.levels);
    }
    return steps;
}

bool Slices::update(const mining::Scope& scope, const MapStructure& structure, const Settings& settings,
                    bool revisited, bool all_matter) {
    std::vector<std::string> columns(structure.stacks.size());
    std::ranges::transform(structure.stacks, columns.begin(), &MapStructure::Stack::column);
    // While a slider's steps are looked for again, its older ones will do.
    if (!columns.empty()) {
        profiles_.ask(mining::profile_query(scope, columns));
    }
    if (columns.empty() || !profiles_) {
        stacks_.clear();
        return columns.empty();
    }
    if (const std::pair recipe(profiles_.version(), revisited);
        built_ != recipe || stacks_.size() != columns.size()) {
        stacks_.clear();
        for (std::size_t index = 0; index < columns.size(); ++index) {
            stacks_.push_back(steps_of(profiles_->at(index), structure.stacks[index].role, revisited));
        }
        built_ = recipe;
    }
    std::size_t others = 0;
    for (std::size_t index = 0; index < stacks_.size(); ++index) {
        Steps& steps = stacks_[index];
        const transport::Role role = structure.stacks[index].role;
        steps.slider = role == transport::Role::time ? "time" : role == transport::Role::level ? "level" : "";
        if (steps.slider.empty() && steps.size() > 1 && others < other_sliders.size()) {
            steps.slider = other_sliders.at(others++);
        }
        steps.chosen = steps.slider.empty() ? 0 : static_cast<std::size_t>(settings.number(steps.slider));
        steps.shown = profiles_->at(index).count > 0 && (all_matter || structure.stacks[index].matters);
    }
    return true;
}

std::string Slices::filter_of(const std::function<std::optional<std::size_t>(const Steps&)>& step_of) const {
    std::string text;
    for (const Steps& steps : stacks_) {
        const auto step = step_of(steps);
        text = both(text, step ? steps.filter(*step) : "");
    }
    return text;
}

std::string Slices::filter() const {
    return filter_of(&Steps::chosen);
}

std::string Slices::filter_but_time() const {
    return filter_of([](const Steps& steps) {
        return steps.slider == "time" ? std::nullopt : std::optional(steps.chosen);
    });
}

std::string Slices::first_filter() const {
    return filter_of([](const Steps& /*steps*/) { return 0; });
}

std::string Slices::filter_within(const transport::Table& table) const {
    return filter_of([&](const Steps& steps) {
        return table.find(steps.axis.column.name) ? std::optional(steps.chosen) : std::nullopt;
    });
}

std::string Slices::caption() const {
    std::vector<std::string> labels;
    for (const Steps& steps : stacks_) {
        if (steps.shown && (steps.size() > 1 || !steps.slider.empty())) {
            labels.push_back(steps.label(steps.chosen));
        }
    }
    return joined(labels, " · ");
}

Slider Slices::slider(std::string_view name) const {
    const auto steps = std::ranges::find(stacks_, name, &Steps::slider);
    if (steps == stacks_.end() || !steps->shown) {
        return {};
    }
    return {steps->size(), [this, wanted = std::string(name)](std::size_t step) {
                const auto now = std::ranges::find(stacks_, wanted, &Steps::slider);
                return now == stacks_.end() ? "" : now->label(step);
            }};
}

}  // namespace terascope::viz
