#include "mining/statistics/slice_sums.hpp"

#include <algorithm>
#include <cstring>

#include "mining/statistics/dot_products.hpp"

namespace terascope::mining {
namespace {

std::size_t round_up(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

void pad_to_tiles(std::vector<const double*>& runs) {
    runs.resize(round_up(runs.size(), 4), runs.empty() ? nullptr : runs.back());
}

double number_at(const transport::Numbers& numbers, std::size_t row) {
    return std::visit([&](auto span) -> double { return span[row]; }, numbers);
}

}  // namespace

SliceSums::SliceSums(std::size_t columns, std::size_t most_rows)
    : stride_(round_up(most_rows, run_padding)), columns_(columns) {}

double* SliceSums::new_run() {
    if (storage_used_ == storage_.size()) {
        storage_.push_back(hwy::AllocateAligned<double>(stride_));
    }
    return storage_[storage_used_++].get();
}

void SliceSums::compute(std::size_t rows, const Reader& read, std::span<const double> weights) {
    read_ = &read;
    weights_ = weights;
    rows_ = rows;
    padded_rows_ = round_up(rows, run_padding);
    storage_used_ = 0;

    double* ones = new_run();
    std::fill(std::fill_n(ones, rows, 1), ones + padded_rows_, 0);
    masks_.assign(1, ones);
    mask_counts_.assign(1, rows);
    runs_.clear();
    weighted_runs_.clear();
    double* padded_weights = nullptr;
    if (!weights.empty()) {
        padded_weights = new_run();
        write_shifted(weights, 0, padded_weights, nullptr);
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        load(columns_[column], read(column, scratch_), padded_weights);
    }
    multiply_runs(padded_weights);
}

void SliceSums::load(ColumnRun& column, const transport::Numbers& numbers, const double* weights) {
    column = {.range = transport::range_of(numbers)};
    column.origin = column.range.min;
    const bool varies = column.range.min < column.range.max;
    if (column.range.count == 0 || (!varies && column.range.missing == 0)) {
        return;
    }
    for (std::size_t row = 0; !std::isfinite(column.origin = number_at(numbers, row)); ++row) {
    }

    double* run = new_run();
    double* mask = column.range.missing > 0 ? new_run() : nullptr;
    column.sum = write_shifted(numbers, column.origin, run, mask);
    if (mask != nullptr) {
        while (column.mask < masks_.size() &&
               (mask_counts_[column.mask] != column.range.count ||
                std::memcmp(masks_[column.mask], mask, rows_ * sizeof(double)) != 0)) {
            ++column.mask;
        }
        if (column.mask == masks_.size()) {
            masks_.push_back(mask);
            mask_counts_.push_back(column.range.count);
        } else {
            --storage_used_;
        }
    }
    if (varies) {
        column.run = runs_.size();
        runs_.push_back(run);
        double* weighted = weights != nullptr ? new_run() : run;
        if (weights != nullptr) {
            column.sum = multiply(run, weights, weighted, padded_rows_);
        }
        weighted_runs_.push_back(weighted);
    }
}

void SliceSums::multiply_runs(const double* weights) {
    pad_to_tiles(runs_);
    pad_to_tiles(weighted_runs_);
    const std::size_t runs = runs_.size();
    products_.resize(runs * runs);
    upper_products(weighted_runs_, runs_, padded_rows_, products_.data());

    const std::size_t masks = masks_.size();
    weighted_masks_ = masks_;
    squared_weights_.assign(mask_counts_.begin(), mask_counts_.end());
    for (std::size_t mask = 0; weights != nullptr && mask < masks; ++mask) {
        double* weighted = new_run();
        multiply(masks_[mask], weights, weighted, padded_rows_);
        squared_weights_[mask] = multiply(weighted, weighted, new_run(), padded_rows_);
        --storage_used_;
        weighted_masks_[mask] = weighted;
    }
    masked_sums_.resize(masks * runs);
    masked_squares_.resize(masks * runs);
    for (std::size_t mask = 1; mask < masks; ++mask) {
        factored_sums(weighted_masks_[mask], runs_, padded_rows_, masked_sums_.data() + mask * runs,
                      masked_squares_.data() + mask * runs);
    }

    pad_to_tiles(masks_);
    pad_to_tiles(weighted_masks_);
    shared_rows_.resize(masks_.size() * masks_.size());
    if (masks > 2) {
        upper_products(masks_, masks_, padded_rows_, shared_rows_.data());
    } else {  // Nothing to multiply: the first mask is all ones.
        shared_rows_[0] = static_cast<double>(rows_);
        shared_rows_[1] = shared_rows_[masks_.size() + 1] = static_cast<double>(mask_counts_.back());
    }
    shared_weights_ = shared_rows_;
    if (weights != nullptr) {
        upper_products(weighted_masks_, masks_, padded_rows_, shared_weights_.data());
    }
}

double SliceSums::squared_weights(std::size_t column) const {
    return columns_[column].range.count == 0 ? 0 : squared_weights_[columns_[column].mask];
}

ShiftedSums SliceSums::sums_of(const ColumnRun& column, std::size_t other_mask) const {
    if (column.run == constant) {
        return {column.origin, 0, 0};
    }
    if (other_mask == 0) {
        return {column.origin, column.sum, products_[column.run * runs_.size() + column.run]};
    }
    const std::size_t place = other_mask * runs_.size() + column.run;
    return {column.origin, masked_sums_[place], masked_squares_[place]};
}

PairSums SliceSums::pair(std::size_t x, std::size_t y) {
    const ColumnRun& first = columns_[x];
    const ColumnRun& second = columns_[y];
    if (first.range.count == 0 || second.range.count == 0) {
        return {};
    }
    const std::size_t shared =
        std::min(first.mask, second.mask) * masks_.size() + std::max(first.mask, second.mask);
    const bool both_vary = first.run != constant && second.run != constant;
    const PairSums sums{static_cast<std::uint64_t>(shared_rows_[shared]), shared_weights_[shared],
                        sums_of(first, second.mask), sums_of(second, first.mask),
                        both_vary ? products_[first.run * runs_.size() + second.run] : 0};
    // An origin among the pair's own rows loses a factor of at most the slice's size. One that the
    // other column's gaps leave out can lose everything, and would hide a column that is constant.
    constexpr double least_kept = 1e-4;
    return sums.x.cancels(sums.weight, least_kept) || sums.y.cancels(sums.weight, least_kept)
               ? recompute(x, y)
               : sums;
}

/// About the heaviest of the pair's own rows.
PairSums SliceSums::recompute(std::size_t x, std::size_t y) {
    const transport::Numbers xs = (*read_)(x, scratch_);
    const transport::Numbers ys = (*read_)(y, other_scratch_);
    const double* x_mask = masks_[columns_[x].mask];
    const double* y_mask = masks_[columns_[y].mask];
    const auto weight_at = [&](std::size_t row) { return weights_.empty() ? 1 : weights_[row]; };
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < rows_; ++row) {
        if (x_mask[row] * y_mask[row] != 0) {
            rows.push_back(row);
        }
    }
    const std::size_t heaviest =
        std::ranges::max(rows, {}, [&](std::size_t row) { return std::abs(weight_at(row)); });
    PairSums sums{.count = rows.size(), .x = {number_at(xs, heaviest)}, .y = {number_at(ys, heaviest)}};
    for (const std::size_t row : rows) {
        const double weight = weight_at(row);
        const double u = number_at(xs, row) - sums.x.origin;
        const double v = number_at(ys, row) - sums.y.origin;
        sums.weight += weight;
        sums.x = {sums.x.origin, sums.x.sum + weight * u, sums.x.squares + weight * u * u};
        sums.y = {sums.y.origin, sums.y.sum + weight * v, sums.y.squares + weight * v * v};
        sums.products += weight * u * v;
    }
    return sums;
}

}  // namespace terascope::mining
