#include "viz/pane/settings.hpp"

#include <algorithm>
#include <cmath>

#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/axis.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

void check_value(const Setting& setting, std::string_view value) {
    using Type = Setting::Type;
    if (setting.type == Type::limits) {
        static_cast<void>(split_limits(value));
    } else if (!setting.choices.empty() && std::ranges::count(setting.choices, value) == 0) {
        transport::fail(R"({} cannot be "{}". It is one of: {}.)", setting.name, value,
                        joined(setting.choices, ", "));
    } else if (setting.type == Type::number || setting.type == Type::slider) {
        const auto number = parse_number(value);
        if (!number || *number < setting.least || *number > setting.most ||
            (setting.whole && *number != std::floor(*number))) {
            transport::fail(R"({} cannot be "{}". It is a {}number from {} to {}.)", setting.name, value,
                            setting.whole ? "whole " : "", setting.least, setting.most);
        }
    }
}

}  // namespace

Settings::Settings(std::vector<Setting> declared) {
    for (Setting& setting : declared) {
        declare(std::move(setting));
    }
}

void Settings::declare(Setting setting) {
    if (setting.type == Setting::Type::flag) {
        setting.choices = {"off", "on"};
    } else if (setting.type == Setting::Type::slider) {
        setting.most = mining::max_profile_levels;
        setting.whole = true;
    }
    if (setting.initial.empty() && !setting.choices.empty()) {
        setting.initial = setting.choices.front();
    } else if (setting.initial.empty() && setting.most > setting.least) {
        setting.initial = exact_text(setting.least);
    }
    values_.push_back(setting.initial);
    declared_.push_back(std::move(setting));
}

void Settings::declare_axis(const std::string& name, const std::string& label, bool optional,
                            bool in_header) {
    using Type = Setting::Type;
    declare(
        {.name = name, .type = Type::column, .label = label, .optional = optional, .in_header = in_header});
    declare({.name = name + "-limits",
             .type = Type::limits,
             .label = "Limits",
             .help = "Such as 0 .. 10; an empty side follows the data"});
    declare({.name = name + "-log", .type = Type::flag, .label = "Log"});
    declare({.name = name + "-reversed", .type = Type::flag, .label = "Reversed"});
}

const Setting* Settings::find(std::string_view name) const noexcept {
    const auto found = std::ranges::find(declared_, name, &Setting::name);
    return found == declared_.end() ? nullptr : &*found;
}

std::size_t Settings::index_of(std::string_view name) const {
    if (const Setting* setting = find(name)) {
        return setting - declared_.data();
    }
    std::vector<std::string> names(declared_.size());
    std::ranges::transform(declared_, names.begin(), &Setting::name);
    transport::fail(R"(This pane has no setting "{}". It has: {}.)", name, joined(names, ", "));
}

bool Settings::set(std::string_view name, std::string_view value) {
    const std::size_t index = index_of(name);
    const Setting& setting = declared_[index];
    check_value(setting, value);
    if (values_[index] == value) {
        return false;
    }
    values_[index] = value;
    for (const char* suffix : {"-limits", "-log"}) {
        if (const Setting* tied = find(setting.name + suffix);
            tied != nullptr && setting.type == Setting::Type::column) {
            values_[index_of(tied->name)] = tied->initial;
        }
    }
    return true;
}

const std::string& Settings::text(std::string_view name) const {
    return values_[index_of(name)];
}

double Settings::number(std::string_view name) const {
    return parse_number(text(name)).value_or(0);
}

std::vector<std::string> Settings::list(std::string_view name) const {
    std::vector<std::string> columns = transport::split_list(text(name));
    std::erase(columns, "");
    for (std::string& column : columns) {
        if (column.size() > 2 && column.front() == '`') {
            std::string bare = column.substr(1, column.size() - 2);
            for (auto at = bare.find("``"); at != std::string::npos; at = bare.find("``", at + 1)) {
                bare.erase(at, 1);
            }
            column = transport::quoted_name(bare) == column ? std::move(bare) : column;
        }
    }
    return columns;
}

std::string list_text(const std::vector<std::string>& columns) {
    std::vector<std::string> parts = columns;
    for (std::string& part : parts) {
        // Quotes go only round a name that would otherwise split, or swallow its neighbour.
        if (transport::split_list(part + ",x") != std::vector<std::string>{part, "x"}) {
            part = transport::quoted_name(part);
        }
    }
    return joined(parts, ", ");
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
    std::string text;
    for (const std::string& part : parts) {
        text.append(&part == parts.data() ? "" : between).append(part);
    }
    return text;
}

}  // namespace terascope::viz
