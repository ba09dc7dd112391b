#pragma once

#include "mining/algorithms/teramap.hpp"
#include "mining/statistics/rank_table.hpp"
#include "mining/statistics/slice_sums.hpp"
#include "mining/summary/summary.hpp"

namespace terascope::mining {

/// The range, mean and spread of each column, and the correlation of each pair.
class Moments final : public SummaryOf<Moments> {
public:
    static constexpr std::string_view name = "moments";
    static constexpr Release releases = Release::totals;
    /// None, or a table for each column, whose ranks then stand in for its values.
    using Settings = std::vector<RankTable>;

    Moments(Settings ranks, const Inputs& inputs);

    [[nodiscard]] static std::uint64_t bytes_for(std::size_t columns) noexcept;

    [[nodiscard]] std::size_t slice_rows() const override;
    void add(const Slice& slice) override;
    void absorb(Moments& other);
    void serialize(auto& archive) { archive(totals_, pairs_); }

    [[nodiscard]] std::vector<ColumnStatistics> columns() const;
    /// In TeraMap's order, with counts and r.
    [[nodiscard]] std::vector<PairStatistics> ranked_pairs() const;

private:
    struct Totals {
        transport::Range range;
        double squared_weights = 0;
        /// Of 64-bit integers, with unsigned ones moved down by 2^63 to keep their order.
        std::int64_t exact_min = INT64_MAX;
        std::int64_t exact_max = INT64_MIN;

        void serialize(auto& archive) { archive(range, squared_weights, exact_min, exact_max); }
    };

    void add_exact_range(const Slice& slice, std::size_t column);
    [[nodiscard]] const PairSums& sums(std::size_t x, std::size_t y) const {
        return pairs_[y * (y + 1) / 2 + x];
    }

    Settings ranks_;
    bool weighted_;
    std::vector<transport::Column> columns_;
    std::vector<Totals> totals_;
    std::vector<PairSums> pairs_;  ///< For x <= y, by y and then x.

    SliceSums slice_sums_;
    transport::Scratch unranked_;
    std::vector<std::int64_t> integers_;
    std::vector<std::uint8_t> gaps_;
};

}  // namespace terascope::mining
