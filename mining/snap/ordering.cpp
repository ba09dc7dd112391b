#include "mining/snap/ordering.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "mining/snap/picking.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/hash.hpp"

namespace terascope::mining {
namespace {

/// From the top: 1 bit for missing, 64 for the value, 63 for the row's number.
__extension__ using SortKey = unsigned __int128;
constexpr unsigned row_bits = 63;
constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;
constexpr SortKey last_sort_key = ~SortKey{0};

struct KeySettings {
    bool descending = false;
    std::optional<std::uint64_t> seed;
    std::vector<std::uint32_t> text_ranks;  ///< By a category's code.
    SortKey first = 0;                      ///< Keys outside these are passed over.
    SortKey last = last_sort_key;
    std::uint64_t wanted = 0;

    void serialize(auto& archive) {
        archive(descending, seed, text_ranks, cereal::binary_data(&first, sizeof first),
                cereal::binary_data(&last, sizeof last), wanted);
    }
};

/// Doubles are in the order of these.
std::uint64_t ordered_bits(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);  // -0 is 0.
    return bits ^ (static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> 63U) | sign_bit);
}

class KeyMaker {
public:
    KeyMaker(KeySettings given, const Inputs& inputs) : settings(std::move(given)) {
        if (!inputs.columns.empty()) {
            type_ = inputs.columns[0].column().type;
        }
    }

    void each_key(const Slice& slice, const auto& use) {
        const auto rows = picker_.row_numbers(slice);
        read_values(slice, rows);
        const std::uint64_t turn = settings.descending ? ~std::uint64_t{0} : 0;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const SortKey value = gaps_[index] != 0 ? SortKey{1} << 64U : SortKey{values_[index] ^ turn};
            if (const SortKey key = value << row_bits | rows[index];
                key - settings.first <= settings.last - settings.first) {
                use(key);
            }
        }
    }

    KeySettings settings;

private:
    void read_values(const Slice& slice, std::span<const std::uint64_t> rows) {
        values_.resize(rows.size());
        gaps_.resize(rows.size());
        if (settings.seed) {
            std::ranges::transform(rows, values_.begin(), [seed = *settings.seed](std::uint64_t row) {
                return transport::seeded_hash(seed, row);
            });
        } else if (type_ && is_integer(*type_)) {
            slice.integers(0, reinterpret_cast<std::int64_t*>(values_.data()), gaps_.data());
            const std::uint64_t shift = *type_ == transport::ValueType::uint64 ? 0 : sign_bit;
            for (std::uint64_t& value : values_) {
                value = (value < settings.text_ranks.size() ? settings.text_ranks[value] : value) ^ shift;
            }
        } else if (type_) {
            std::visit(
                [&](auto numbers) {
                    std::ranges::transform(numbers, values_.begin(), ordered_bits);
                    std::ranges::transform(numbers, gaps_.begin(),
                                           [](auto number) { return std::isnan(number); });
                },
                slice.numbers(0, scratch_));
        }
    }

    std::optional<transport::ValueType> type_;
    Picker picker_;
    transport::Scratch scratch_;
    std::vector<std::uint64_t> values_;
    std::vector<std::uint8_t> gaps_;
};

/// Counts keys in equal buckets. Each notes its own extremes, so the next pass wastes none on gaps.
class KeyCounts final : public SummaryOf<KeyCounts> {
public:
    static constexpr std::string_view name = "key-counts";
    static constexpr Release releases = Release::rows;
    using Settings = KeySettings;

    struct Bucket {
        SortKey first = last_sort_key;
        SortKey last = 0;
        std::uint64_t count = 0;

        void merge(const Bucket& other) {
            first = std::min(first, other.first);
            last = std::max(last, other.last);
            count += other.count;
        }
    };
    using Buckets = std::array<Bucket, 8192>;

    KeyCounts(const Settings& settings, const Inputs& inputs) : keys_(settings, inputs) {
        while ((settings.last - settings.first) >> shift_ >= buckets.size()) {
            ++shift_;
        }
    }
    void add(const Slice& slice) override {
        keys_.each_key(slice, [&](SortKey key) {
            buckets[static_cast<std::size_t>((key - keys_.settings.first) >> shift_)].merge({key, key, 1});
        });
    }
    void absorb(KeyCounts& other) {
        for (std::size_t index = 0; index < buckets.size(); ++index) {
            buckets[index].merge(other.buckets[index]);
        }
    }
    void serialize(auto& archive) { archive(cereal::binary_data(buckets.data(), sizeof buckets)); }

    Buckets buckets;

private:
    KeyMaker keys_;
    unsigned shift_ = 0;
};

class LeastKeys final : public SummaryOf<LeastKeys> {
public:
    static constexpr std::string_view name = "least-keys";
    static constexpr Release releases = Release::rows;
    using Settings = KeySettings;

    LeastKeys(const Settings& settings, const Inputs& inputs) : keys_(settings, inputs) {}
    void add(const Slice& slice) override {
        keys_.each_key(slice, [&](SortKey key) { least.push_back(key); });
        if (least.size() > 2 * keys_.settings.wanted) {
            finish();
        }
    }
    void finish() override {
        if (const std::uint64_t wanted = keys_.settings.wanted; least.size() > wanted) {
            std::nth_element(least.begin(), least.begin() + static_cast<std::ptrdiff_t>(wanted), least.end());
            keys_.settings.last = least[wanted];
            least.resize(wanted);
        }
    }
    void absorb(LeastKeys& other) {
        least.insert(least.end(), other.least.begin(), other.least.end());
        finish();
    }
    void serialize(auto& archive) {
        std::uint64_t size = least.size();
        archive(size);
        least.resize(size);
        archive(cereal::binary_data(least.data(), size * sizeof(SortKey)));
    }

    std::vector<SortKey> least;

private:
    KeyMaker keys_;
};

std::vector<std::uint32_t> text_ranks_of(const transport::Categories& categories) {
    std::vector<std::int32_t> codes(categories.size());
    std::iota(codes.begin(), codes.end(), 0);
    std::ranges::sort(codes, {}, [&](std::int32_t code) { return categories.text(code); });
    std::vector<std::uint32_t> ranks(codes.size());
    for (std::uint32_t rank = 0; rank < codes.size(); ++rank) {
        ranks[codes[rank]] = rank;
    }
    return ranks;
}

}  // namespace

OrderedRows rows_at(QueryContext& context, const RowOrder& order, std::uint64_t offset, std::uint64_t count,
                    std::vector<std::uint32_t> blocks) {
    constexpr std::uint64_t cheap_to_skip = 1U << 16U;
    KeySettings settings{order.descending, order.seed};
    std::vector<std::string> columns;
    if (!order.column.empty()) {
        columns = {order.column};
        if (const auto categories = context.compile(order.column).categories()) {
            settings.text_ranks = text_ranks_of(*categories);
        }
    }
    const PassOptions options{.weighted = false, .blocks = std::move(blocks)};
    const PassOptions same_rows{.weighted = false};
    while (offset > cheap_to_skip) {
        // Paging asks for the same counts again and again.
        const std::string topic =
            "key counts" + transport::encode(std::pair(std::pair(columns, settings), options.blocks));
        auto counts = std::make_shared<KeyCounts>(settings, Inputs{});
        if (auto kept = context.recall(topic, same_rows)) {
            counts->decode(std::move(*kept));
        } else {
            counts = context.run<KeyCounts>(columns, settings, options).summary;
            context.remember(topic, counts->encode(), same_rows);
        }
        auto bucket = counts->buckets.begin();
        for (; bucket != counts->buckets.end() && offset >= bucket->count; ++bucket) {
            offset -= bucket->count;
        }
        if (bucket == counts->buckets.end()) {
            offset = count = 0;
        } else {
            settings.first = bucket->first;
            settings.last = bucket->last;
        }
    }
    settings.last = last_sort_key;
    settings.wanted = offset + count;
    const auto found = context.run<LeastKeys>(columns, settings, options);
    std::vector<SortKey>& keys = found.summary->least;
    std::sort(keys.begin(), keys.end());
    OrderedRows result{found.rows};
    for (std::size_t place = offset; place < keys.size(); ++place) {
        result.row_numbers.push_back(static_cast<std::uint64_t>(keys[place]) & ~sign_bit);
    }
    return result;
}

void register_ordering(Registry& registry) {
    registry.add_summary<KeyCounts>();
    registry.add_summary<LeastKeys>();
}

}  // namespace terascope::mining
