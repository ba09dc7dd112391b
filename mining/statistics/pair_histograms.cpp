#include "mining/statistics/pair_histograms.hpp"

#include <algorithm>

namespace terascope::mining {
namespace {

constexpr std::size_t coded_rows = 32768;
constexpr std::size_t code_stride = coded_rows + code_padding;

}  // namespace

PairHistograms::PairHistograms(Settings settings, const Inputs& /*inputs*/)
    : settings_(std::move(settings)),
      side_(settings_.bins.at(0).codes()),
      cells_(settings_.pairs.size() * side_ * side_) {}

std::uint64_t PairHistograms::bytes_for(std::size_t pairs, std::size_t columns, unsigned bins) noexcept {
    const std::uint64_t side = Bins::first_bin + bins;
    return pairs * side * side * sizeof(double) +
           std::min(columns, 2 * pairs) * code_stride * sizeof(std::uint16_t);
}

std::size_t PairHistograms::slice_rows() const {
    return coded_rows;
}

void PairHistograms::add(const Slice& slice) {
    codes_.resize(settings_.bins.size() * code_stride);
    for (std::size_t column = 0; column < settings_.bins.size(); ++column) {
        bin_codes(slice.numbers(column, scratch_), settings_.bins[column], &codes_[column * code_stride]);
    }
    const auto weights = slice.weights();
    double* cells = cells_.data();
    for (const auto& [x, y] : settings_.pairs) {
        for (std::size_t row = 0; row < slice.size(); ++row) {
            cells[codes_[x * code_stride + row] * side_ + codes_[y * code_stride + row]] +=
                weights.empty() ? 1 : weights[row];
        }
        cells += side_ * side_;
    }
}

void PairHistograms::absorb(PairHistograms& other) {
    std::ranges::transform(cells_, other.cells_, cells_.begin(), std::plus());
}

std::vector<double> PairHistograms::histogram(std::size_t pair) const {
    std::vector<double> histogram;
    histogram.reserve(side_ * side_);
    for (std::size_t x = Bins::first_bin; x < side_; ++x) {
        const double* row = &cells_[(pair * side_ + x) * side_];
        histogram.insert(histogram.end(), row + Bins::first_bin, row + side_);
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
