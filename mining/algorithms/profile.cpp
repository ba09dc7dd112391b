#include "mining/algorithms/profile.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "mining/statistics/bins.hpp"
#include "mining/statistics/ranges.hpp"
#include "mining/statistics/value_samples.hpp"
#include "mining/summary/registry.hpp"

namespace terascope::mining {
namespace {

/// The distinct values of each column, until there are too many.
class Levels final : public SummaryOf<Levels> {
public:
    static constexpr std::string_view name = "levels";
    static constexpr Release releases = Release::rows;
    using Settings = std::vector<std::uint64_t>;  ///< How many are too many, for each column.

    Levels(Settings most, const Inputs& inputs)
        : most_(std::move(most)),
          found_(inputs.columns.size()),
          sets_(found_.size()),
          recent_(found_.size() << recent_bits, undefined) {}

    void add(const Slice& slice) override {
        for (std::size_t column = 0; column < found_.size(); ++column) {
            if (found_[column].size() <= most_[column]) {
                std::visit([&](auto span) { note(column, span); }, slice.numbers(column, scratch_));
            }
        }
    }

    void absorb(Levels& other) {
        for (std::size_t column = 0; column < found_.size(); ++column) {
            note(column, std::span<const double>(other.found_[column]));
        }
    }

    void serialize(auto& archive) { archive(found_); }

    [[nodiscard]] std::vector<double> sorted(std::size_t column) const {
        std::vector<double> levels = found_[column];
        std::ranges::sort(levels);
        levels.erase(std::unique(levels.begin(), levels.end()),
                     levels.end());  // Those that `decode` brought.
        return levels.size() <= most_[column] ? levels : std::vector<double>();
    }

private:
    static constexpr unsigned recent_bits = 15;

    /// A coordinate repeats itself, so nearly every value is found among the recent ones.
    template <typename Value>
    void note(std::size_t column, std::span<const Value> values) {
        double* recent = &recent_[column << recent_bits];
        for (const double value : values) {
            double& slot =
                recent[std::bit_cast<std::uint64_t>(value) * 0x9e3779b97f4a7c15U >> (64 - recent_bits)];
            if (slot != value && std::isfinite(value)) {
                slot = value;
                if (sets_[column].insert(value).second) {
                    found_[column].push_back(value);
                }
            }
        }
    }

    Settings most_;
    std::vector<std::vector<double>> found_;
    std::vector<std::unordered_set<double>> sets_;
    std::vector<double> recent_;
    transport::Scratch scratch_;
};

/// The bulk is all but 0.5% at each end. A side is cut only if it reaches further out than the bulk
/// is wide, which no bell-shaped or even spread does.
void leave_out_far_tails(Profile& profile, std::span<const double> sorted) {
    constexpr std::size_t fewest_to_judge = 20;
    if (sorted.size() < fewest_to_judge) {
        return;
    }
    const std::size_t tail = std::max<std::size_t>(1, sorted.size() / 200);
    const double from = sorted[tail];
    const double to = sorted[sorted.size() - 1 - tail];
    const double width = to - from;
    if (width > 0 && from - profile.min > width) {
        profile.low = *std::ranges::lower_bound(sorted, from - width / 4);
    }
    if (width > 0 && profile.max - to > width) {
        profile.high = *(std::ranges::upper_bound(sorted, to + width / 4) - 1);
    }
}

/// The step of which every gap between these distinct, rising values is a multiple, give or take
/// `slack` steps; or 0.
double common_step(std::span<const double> values, double slack) {
    double step = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index < values.size(); ++index) {
        step = std::min(step, values[index] - values[index - 1]);
    }
    double steps = 0;
    for (std::size_t index = 1; index < values.size(); ++index) {
        steps += std::round((values[index] - values[index - 1]) / step);
        step = (values[index] - values.front()) / steps;  // A longer stretch measures it better.
    }
    const auto on_a_step = [&](double value) {
        return std::abs(std::remainder(value - values.front(), step)) <= slack * step;
    };
    constexpr double most_steps = 1e6;
    return steps > 0 && steps <= most_steps && std::ranges::all_of(values, on_a_step) ? step : 0;
}

double step_of_readings(const Profile& profile, std::span<const double> sorted) {
    std::vector<double> values{profile.min};
    values.insert(values.end(), sorted.begin(), sorted.end());
    values.push_back(profile.max);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    const bool by_chance = values.size() < 10 && 2 * values.size() > sorted.size();
    return by_chance ? 0 : common_step(values, 0.02);
}

/// Gaussian latitudes and months are even enough. Levels that skip steps are not, and a few
/// must be closer to even, or they could be so by chance.
double step_of_levels(std::span<const double> levels) {
    const double step = common_step(levels, levels.size() < 10 ? 0.04 : 0.2);
    return step > 0 && levels.back() - levels.front() < step * (static_cast<double>(levels.size()) - 0.5)
               ? step
               : 0;
}

Profile profile_from(const transport::Expression& column, const transport::Range& range,
                     std::span<const double> sample) {
    const Bins whole = Bins::spanning(range.min, range.max, 1);
    Profile profile{
        .column = column.column(), .count = range.count, .whole_numbers = is_integer(column.column().type)};
    if (range.count > 0) {
        std::tie(profile.min, profile.max, profile.low, profile.high) =
            std::tie(range.min, range.max, whole.low, whole.high);
    }
    if (const auto categories = column.categories()) {
        for (std::size_t code = 0; code < std::min(categories->size(), max_profile_labels); ++code) {
            profile.labels.emplace_back(categories->text(static_cast<std::int32_t>(code)));
        }
    } else if (!profile.column.coordinate) {
        leave_out_far_tails(profile, sample);
        profile.step = step_of_readings(profile, sample);
    }
    return profile;
}

/// A grid saved as a plain table has no coordinates, but its places and times keep coming back.
std::uint64_t most_levels(const Profile& profile) {
    if (profile.column.coordinate) {
        return max_profile_levels;
    }
    return profile.column.role == transport::Role::none ? 0
                                                        : std::min<std::uint64_t>(profile.count / 3, 50'000);
}

std::vector<Profile> find_profiles(QueryContext& context, const std::vector<std::string>& columns,
                                   const PassOptions& options, double progress) {
    constexpr std::size_t sample_size = 10'000;
    context.stage("Finding ranges", 0, progress / 2);
    const auto ranges = find_ranges(context, columns, options);
    context.stage("Finding ranges", progress / 2, progress);
    const auto samples = sample_values(context, columns, ranges, sample_size, options);

    std::vector<Profile> profiles;
    std::vector<std::string> coordinates;
    Levels::Settings most;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        profiles.push_back(profile_from(context.compile(columns[index]), ranges[index], samples[index]));
        if (most_levels(profiles.back()) > 0) {
            most.push_back(most_levels(profiles.back()));
            coordinates.push_back(columns[index]);
        }
    }
    if (!coordinates.empty()) {
        context.stage("Finding ranges", progress, progress);
        const auto levels = context.run<Levels>(coordinates, most, options).summary;
        std::size_t next = 0;
        for (Profile& profile : profiles) {
            profile.levels = most_levels(profile) > 0 ? levels->sorted(next++) : std::vector<double>();
            profile.step = profile.column.coordinate ? step_of_levels(profile.levels) : profile.step;
        }
    }
    return profiles;
}

std::string profile(const Query& query, QueryContext& context) {
    context.open(query.columns);
    const PassOptions whole{.weighted = false};
    const auto compute = [&](const std::vector<std::string>& unknown) {
        if (auto blocks = context.preview_blocks(query.columns.size()); !blocks.empty()) {
            const double share = context.share_of(blocks);
            const PassOptions few{.weighted = false, .blocks = std::move(blocks)};
            context.publish(transport::encode(find_profiles(context, query.columns, few, 0)), share);
        }
        return find_profiles(context, unknown, whole, 1);
    };
    return transport::encode(context.for_each_column<Profile>("profile", query.columns, whole, compute));
}

}  // namespace

void register_profile(Registry& registry) {
    registry.add_summary<Ranges>();
    registry.add_summary<ValueSamples>();
    registry.add_summary<Levels>();
    registry.add_algorithm("profile", profile);
}

}  // namespace terascope::mining
