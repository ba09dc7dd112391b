#pragma once

#include <hwy/aligned_allocator.h>

#include <functional>
#include <vector>

#include "mining/statistics/pair_sums.hpp"
#include "transport/table/numbers.hpp"

namespace terascope::mining {

/// The pairwise-complete sums of all columns of one slice, as dot products.
///
/// Each column becomes a run of doubles about its first value, with zeros in its gaps, and one
/// matrix product gives every Σxy. Columns with gaps also get a mask, shared by those whose gaps are
/// the same, and the mask's products with each run give the sums over the rows that a pair shares.
class SliceSums {
public:
    using Reader = std::function<transport::Numbers(std::size_t column, transport::Scratch&)>;

    SliceSums(std::size_t columns, std::size_t most_rows);

    /// `read` and `weights`, which may be empty, must stay valid until the last `pair`.
    void compute(std::size_t rows, const Reader& read, std::span<const double> weights);

    [[nodiscard]] const transport::Range& range(std::size_t column) const { return columns_[column].range; }
    /// Σw² over the column's finite rows.
    [[nodiscard]] double squared_weights(std::size_t column) const;
    /// x <= y.
    [[nodiscard]] PairSums pair(std::size_t x, std::size_t y);

private:
    static constexpr std::size_t constant = SIZE_MAX;

    struct ColumnRun {
        transport::Range range;
        double origin = 0;
        double sum = 0;
        std::size_t run = constant;  ///< Its place in `runs_`.
        std::size_t mask = 0;        ///< Its place in `masks_`, where 0 is all ones.
    };

    double* new_run();
    void load(ColumnRun& column, const transport::Numbers& numbers, const double* weights);
    void multiply_runs(const double* weights);
    [[nodiscard]] ShiftedSums sums_of(const ColumnRun& column, std::size_t other_mask) const;
    [[nodiscard]] PairSums recompute(std::size_t x, std::size_t y);

    std::size_t stride_;
    std::vector<hwy::AlignedFreeUniquePtr<double[]>> storage_;
    std::size_t storage_used_ = 0;
    transport::Scratch scratch_;
    transport::Scratch other_scratch_;

    const Reader* read_ = nullptr;
    std::span<const double> weights_;
    std::size_t rows_ = 0;
    std::size_t padded_rows_ = 0;
    std::vector<ColumnRun> columns_;
    std::vector<const double*> runs_, weighted_runs_, masks_, weighted_masks_;
    std::vector<std::uint64_t> mask_counts_;
    std::vector<double> products_;                      ///< By run and run.
    std::vector<double> masked_sums_, masked_squares_;  ///< By mask and run.
    std::vector<double> shared_rows_, shared_weights_;  ///< By mask and mask.
    std::vector<double> squared_weights_;               ///< By mask.
};

}  // namespace terascope::mining
