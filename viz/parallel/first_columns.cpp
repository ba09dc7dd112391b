#include "viz/parallel/first_columns.hpp"

#include "transport/support/error.hpp"

namespace terascope::viz {

void FirstColumns::choose(const Suggestion& suggestion) {
    if (suggestion.asked.size() == 1) {
        transport::fail("Parallel coordinates need two columns or more.");
    }
    numbers_ = suggestion.asked;
    categories_.clear();
    if (suggestion.asked.empty()) {
        constexpr std::size_t most_tried = 40;
        room_ = static_cast<std::size_t>(std::clamp(pane_.size().width / 100, 5.0, 10.0));
        numbers_ = suggestion.ranked;
        numbers_.resize(std::min(numbers_.size(), room_));
        for (const transport::Column& column : pane_.context().table->columns) {
            if (!column.numeric() && !column.coordinate) {
                categories_.push_back(column.name);
            }
        }
        if (!categories_.empty()) {  // The last is often the class.
            std::rotate(categories_.begin(), categories_.end() - 1, categories_.end());
        }
        categories_.resize(std::min(categories_.size(), most_tried));
    }
    pane_.set("columns", list_text(numbers_));
    pane_.set("color", suggestion.color);
}

bool FirstColumns::update() {
    if (categories_.empty() || pane_.settings().text("columns") != list_text(numbers_)) {
        categories_.clear();
        return true;
    }
    const auto* profiles = profiles_.ask(mining::profile_query(pane_.context().scope, categories_));
    if (profiles == nullptr) {
        return false;
    }
    constexpr std::size_t most_texts = 16;
    const std::uint64_t fullest = std::ranges::max(*profiles, {}, &mining::Profile::count).count;
    std::vector<std::string> readable;
    for (const mining::Profile& profile : *profiles) {
        if (profile.max > profile.min && profile.labels.size() <= most_texts && 2 * profile.count > fullest) {
            readable.push_back(profile.column.name);
        }
    }
    readable.resize(std::min(readable.size(), std::max<std::size_t>(1, room_ - numbers_.size())));
    numbers_.resize(std::min(numbers_.size(), room_ - readable.size()));
    numbers_.insert(numbers_.end(), readable.begin(), readable.end());
    categories_.clear();
    pane_.set("columns", list_text(numbers_));
    return true;
}

}  // namespace terascope::viz
