#include "transport/netcdf/variable.hpp"

#include <charconv>
#include <sstream>

#include "transport/support/error.hpp"

namespace terascope::transport {

std::string Attributes::text(std::string_view name) const {
    const auto found = find(name);
    if (found == end()) {
        return {};
    }
    std::string text = found->second.text.substr(0, found->second.text.find('\0'));
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

std::vector<std::string> Attributes::words(std::string_view name) const {
    std::vector<std::string> words;
    std::istringstream stream(text(name));
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

std::vector<long double> Attributes::numbers(std::string_view name) const {
    const auto found = find(name);
    if (found == end()) {
        return {};
    }
    std::vector<long double> numbers = found->second.numbers;
    for (const std::string& word : words(name)) {
        if (double number = 0;
            std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc{}) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

std::optional<double> Attributes::number(std::string_view name) const {
    const std::vector<long double> all = numbers(name);
    return all.empty() ? std::nullopt : std::optional(static_cast<double>(all.front()));
}

std::vector<Variable> elements_of(const Variable& variable, std::size_t axis, std::uint64_t size) {
    std::vector<Variable> elements(size, variable);
    for (std::uint64_t index = 0; index < size; ++index) {
        Variable& element = elements[index];
        element.column.name += fmt::format("[{}]", index);
        element.field = slice_of(variable.field, axis, index);
        if (axis < element.axes.size()) {
            element.axes.erase(element.axes.begin() + axis);
        }
    }
    return elements;
}

void set_categories(Variable& variable, ArrayField codes) {
    variable.field = std::move(codes);
    variable.column.kind = Kind::category;
    variable.column.type = ValueType::int32;
    variable.characters = false;
}

}  // namespace terascope::transport
