#pragma once

#include "mining/statistics/bins.hpp"
#include "mining/statistics/tally.hpp"
#include "mining/summary/summary.hpp"

namespace terascope::mining {

/// The 2-D histograms of many pairs of columns. Each column of a slice is turned into bin codes
/// once, and every pair is counted from the codes while they are in cache.
class PairHistograms final : public SummaryOf<PairHistograms> {
public:
    static constexpr std::string_view name = "pair histograms";
    static constexpr Release releases = Release::totals;

    struct Settings {
        std::vector<Bins> bins;  ///< For each column, all with one count.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;

        void serialize(auto& archive) { archive(bins, pairs); }
    };

    PairHistograms(Settings settings, const Inputs& inputs);

    [[nodiscard]] static std::uint64_t bytes_for(std::size_t pairs, std::size_t columns,
                                                 unsigned bins) noexcept;

    [[nodiscard]] std::size_t slice_rows() const override;
    void add(const Slice& slice) override;
    void absorb(PairHistograms& other) { cells_.absorb(other.cells_); }
    void serialize(auto& archive) { archive(cells_); }

    /// Rows, or their weights, at [x_bin * bins + y_bin].
    [[nodiscard]] std::vector<double> histogram(std::size_t pair) const;

private:
    [[nodiscard]] const std::uint16_t* codes_of(std::size_t column) const;
    void count(std::size_t rows);
    void add_weights(std::span<const double> weights);

    Settings settings_;
    std::size_t side_;
    Tally cells_;  ///< By pair, x's code and y's code.

    std::vector<std::uint16_t> codes_;  ///< By column, `stride_` apart.
    std::size_t stride_ = 0;
    transport::Scratch scratch_;
};

/// Of a histogram of `bins` by `bins`, in bits. NaN if it is empty.
[[nodiscard]] double mutual_information(std::span<const double> histogram, std::size_t bins);

}  // namespace terascope::mining
