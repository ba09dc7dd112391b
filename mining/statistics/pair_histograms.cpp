#include "mining/statistics/pair_histograms.hpp"

#include <algorithm>

#include "mining/statistics/pair_counting.hpp"

namespace terascope::mining {
namespace {

constexpr std::size_t coded_rows = 32768;

}  // namespace

PairHistograms::PairHistograms(Settings settings, const Inputs& /*inputs*/)
    : settings_(std::move(settings)),
      side_(settings_.bins.at(0).codes()),
      cells_(settings_.pairs.size() * side_ * side_) {}

std::uint64_t PairHistograms::bytes_for(std::size_t pairs, std::size_t columns, unsigned bins) noexcept {
    const std::uint64_t side = Bins::first_bin + bins;
    return pairs * side * side * sizeof(double) +
           std::min(columns, 2 * pairs) * coded_rows * sizeof(std::uint16_t);
}

std::size_t PairHistograms::slice_rows() const {
    return coded_rows;
}

const std::uint16_t* PairHistograms::codes_of(std::size_t column) const {
    return &codes_[column * stride_];
}

void PairHistograms::add(const Slice& slice) {
    stride_ = std::max(stride_, slice.size() + code_padding);
    codes_.resize(settings_.bins.size() * stride_);
    constexpr std::size_t rows_in_cache = 2048;
    for (std::size_t column = 0; column < settings_.bins.size(); ++column) {
        for (std::size_t start = 0; start < slice.size(); start += rows_in_cache) {
            const Slice part = slice.part(start, std::min(rows_in_cache, slice.size() - start));
            bin_codes(part.numbers(column, scratch_), settings_.bins[column],
                      &codes_[column * stride_ + start]);
        }
    }
    if (slice.weights().empty()) {
        count(slice.size());
    } else {
        add_weights(slice.weights());
    }
}

void PairHistograms::count(std::size_t rows) {
    std::vector<bool> in_one_bin(settings_.bins.size());
    for (std::size_t column = 0; column < in_one_bin.size(); ++column) {
        in_one_bin[column] = std::equal(codes_of(column) + 1, codes_of(column) + rows, codes_of(column));
    }
    const auto all_missing = [&](std::size_t column) {
        return in_one_bin[column] && *codes_of(column) < Bins::first_bin;
    };
    std::vector<CodedPair> pairs;
    std::uint32_t* counts = cells_.counters(rows);
    for (const auto& [x, y] : settings_.pairs) {
        if (in_one_bin[x] && in_one_bin[y]) {
            counts[*codes_of(x) * side_ + *codes_of(y)] += static_cast<std::uint32_t>(rows);
        } else if (!all_missing(x) && !all_missing(y)) {
            pairs.push_back({codes_of(x), codes_of(y), counts});
        }
        counts += side_ * side_;
    }
    count_pairs(pairs, side_, rows);
}

void PairHistograms::add_weights(std::span<const double> weights) {
    double* sums = cells_.sums();
    for (const auto& [x, y] : settings_.pairs) {
        const std::uint16_t* xs = codes_of(x);
        const std::uint16_t* ys = codes_of(y);
        for (std::size_t row = 0; row < weights.size(); ++row) {
            sums[xs[row] * side_ + ys[row]] += weights[row];
        }
        sums += side_ * side_;
    }
}

std::vector<double> PairHistograms::histogram(std::size_t pair) const {
    const std::size_t bins = side_ - Bins::first_bin;
    std::vector<double> histogram(bins * bins);
    for (std::size_t x = 0; x < bins; ++x) {
        const std::size_t row = (pair * side_ + Bins::first_bin + x) * side_ + Bins::first_bin;
        for (std::size_t y = 0; y < bins; ++y) {
            histogram[x * bins + y] = cells_[row + y];
        }
    }
    return histogram;
}

double mutual_information(std::span<const double> histogram, std::size_t bins) {
    // I = (Σ n log n over the cells - the same over both margins + N log N) / N.
    const auto term = [](double count) { return count > 0 && count != 1 ? count * std::log2(count) : 0; };
    std::vector<double> margins(2 * bins);
    double total = 0;
    double sum = 0;
    for (std::size_t x = 0; x < bins; ++x) {
        for (std::size_t y = 0; y < bins; ++y) {
            if (const double count = histogram[x * bins + y]; count > 0) {  // Weights can be negative.
                margins[x] += count;
                margins[bins + y] += count;
                sum += term(count);
            }
        }
        total += margins[x];
    }
    for (const double margin : margins) {
        sum -= term(margin);
    }
    return total > 0 ? std::max(0.0, (sum + term(total)) / total) : std::nan("");
}

}  // namespace terascope::mining
