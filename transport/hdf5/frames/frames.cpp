#include "transport/hdf5/frames/frames.hpp"

#include <algorithm>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {

void put_in_order(std::vector<Variable>& variables, const std::vector<std::string>& names) {
    std::map<std::string_view, std::size_t> places;
    for (const std::string& name : names) {
        places.emplace(name, places.size() + 1);
    }
    std::ranges::stable_sort(variables, {}, [&](const Variable& variable) {
        const auto found = places.find(variable.column.name);
        return found != places.end() ? found->second : 0;
    });
}

Labels labels_from(const Variable& variable, std::uint64_t size) {
    constexpr std::uint64_t most_labels = 1U << 26U;
    if (size > most_labels) {
        fail("it has a list of {} names, and the limit is {}", with_commas(size), with_commas(most_labels));
    }
    const Values values = variable.field.read(Box::whole({size}));
    Labels labels;
    const auto add = [&](std::string_view text) { labels.emplace_back(labels.size(), text); };
    if (variable.characters) {
        split_padded(values, size, add);
    } else if (variable.field.categories) {
        const auto categories = variable.field.categories();
        for (const std::int64_t code : integers_of(values)) {
            add(code < 0 ? "" : categories->text(static_cast<std::int32_t>(code)));
        }
    } else if (is_integer(variable.column.type)) {
        std::ranges::for_each(integers_of(values), [&](std::int64_t number) { add(std::to_string(number)); });
    } else {
        std::ranges::for_each(doubles_of(values), [&](double number) { add(fmt::format("{}", number)); });
    }
    return labels;
}

}  // namespace terascope::transport
