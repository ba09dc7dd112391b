#include "viz/parallel/first_columns.hpp"

#include "transport/support/error.hpp"

namespace terascope::viz {
namespace {

/// Places in `map.columns`, which are the most telling first. Poor ones are taken only to make `fewest`.
std::vector<std::size_t> distinct_numbers(const mining::TeraMap& map, std::size_t fewest) {
    constexpr double copy_r = 0.985;
    std::vector<bool> poor;
    poor.reserve(map.columns.size());
    const std::uint64_t fullest = std::ranges::max(map.columns, {}, &mining::ColumnStatistics::count).count;
    for (const mining::ColumnStatistics& column : map.columns) {
        poor.push_back(3 * column.count < fullest);
    }
    for (const mining::PairStatistics& pair : map.pairs) {
        poor[pair.y] = poor[pair.y] || (std::abs(pair.r) > copy_r && !poor[pair.x]);
    }
    std::vector<std::size_t> places;
    for (const bool poor_ones : {false, true}) {
        for (std::size_t place = 0; place < poor.size() && (!poor_ones || places.size() < fewest); ++place) {
            if (poor[place] == poor_ones) {
                places.push_back(place);
            }
        }
    }
    return places;
}

std::vector<std::string> readable_categories(const std::vector<mining::Profile>& profiles) {
    constexpr std::size_t most_texts = 16;
    const std::uint64_t fullest = std::ranges::max(profiles, {}, &mining::Profile::count).count;
    std::vector<std::string> readable;
    for (const mining::Profile& profile : profiles) {
        if (profile.max > profile.min && profile.labels.size() <= most_texts && 2 * profile.count > fullest) {
            readable.push_back(profile.column.name);
        }
    }
    return readable;
}

std::vector<std::string> first_few(std::vector<std::string> names, std::size_t count) {
    names.resize(std::min(names.size(), count));
    return names;
}

}  // namespace

void FirstColumns::choose(const Suggestion& suggestion) {
    if (suggestion.asked.size() == 1) {
        transport::fail("Parallel coordinates need two columns or more.");
    }
    constexpr std::size_t most_tried = 32;
    room_ = suggestion.asked.empty()
                ? static_cast<std::size_t>(std::clamp(pane_.size().width / 100, 5.0, 10.0))
                : 0;
    numbers_ = first_few(suggestion.ranked, most_tried);
    categories_.clear();
    for (const transport::Column& column : pane_.context().table->columns) {
        if (!column.numeric() && !column.coordinate) {
            categories_.push_back(column.name);
        }
    }
    if (!categories_.empty()) {  // The last is often the class.
        std::rotate(categories_.begin(), categories_.end() - 1, categories_.end());
    }
    categories_ = first_few(categories_, most_tried);
    provisional_ = list_text(room_ == 0 ? suggestion.asked : first_few(numbers_, room_));
    pane_.set("columns", provisional_);
    pane_.set("color", suggestion.color);
}

bool FirstColumns::update() {
    if (room_ == 0 || pane_.settings().text("columns") != provisional_) {
        room_ = 0;
        return true;
    }
    const mining::Scope& scope = pane_.context().scope;
    const bool has_map =
        numbers_.size() < 2 || map_.ask(mining::teramap_query(scope, numbers_, {.bins = 0})) != nullptr;
    const bool has_profiles =
        categories_.empty() || profiles_.ask(mining::profile_query(scope, categories_)) != nullptr;
    if (!has_map || !has_profiles) {
        return false;
    }
    std::vector<std::string> columns = numbers_;
    if (numbers_.size() >= 2) {
        columns.clear();
        for (const std::size_t place : distinct_numbers(*map_.get(), 4)) {
            columns.push_back(numbers_[place]);
        }
    }
    std::vector<std::string> readable;
    if (!categories_.empty()) {
        readable =
            first_few(readable_categories(*profiles_.get()), room_ - std::min(columns.size(), room_ - 1));
    }
    columns = first_few(columns, room_ - readable.size());
    columns.insert(columns.end(), readable.begin(), readable.end());
    room_ = 0;
    pane_.set("columns", list_text(columns));
    return true;
}

}  // namespace terascope::viz
