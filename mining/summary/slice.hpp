#pragma once

#include <span>

#include "mining/summary/read_ahead.hpp"
#include "netram/cache/paged_source.hpp"

namespace terascope::mining {

/// Some rows of one block, all of which pass the filter. Inputs are numbered as in the pass.
class Slice {
public:
    Slice(netram::PinnedBlock& block, std::span<transport::Expression> inputs, transport::Rows rows,
          std::span<const double> weights) noexcept
        : block_(block), inputs_(inputs), rows_(rows), weights_(weights) {}

    /// At least 1.
    [[nodiscard]] std::size_t size() const noexcept { return rows_.count; }
    [[nodiscard]] std::size_t block() const noexcept { return block_.index(); }
    [[nodiscard]] Slice part(std::size_t start, std::size_t count) const noexcept {
        return {block_, inputs_, rows_.part(start, count),
                weights_.empty() ? weights_ : weights_.subspan(start, count)};
    }
    /// The rows at these rising places, without weights. It rewrites `places` and goes on using them.
    [[nodiscard]] Slice some(std::span<std::uint32_t> places) const noexcept {
        for (std::uint32_t& place : places) {
            place = static_cast<std::uint32_t>(rows_[place]);
        }
        return {block_, inputs_, {0, places.size(), places.data()}, {}};
    }

    /// Valid until `scratch` is used again.
    [[nodiscard]] transport::Numbers numbers(std::size_t input, transport::Scratch& scratch) const {
        return inputs_[input].numbers(block_, rows_, scratch);
    }
    /// The exact values of an input whose type is an integer: see transport::decode_integers.
    void integers(std::size_t input, std::int64_t* out, std::uint8_t* gaps) const {
        inputs_[input].integers(block_, rows_, out, gaps);
    }
    /// Free for a whole page whose range is remembered.
    [[nodiscard]] transport::Range range(std::size_t input, transport::Scratch& scratch) const;

    /// Adds the stored bytes that the next slice will probably read.
    void foresee(ReadAhead& ahead) const;

    /// One finite weight for each row, or none if the pass has no weight.
    [[nodiscard]] std::span<const double> weights() const noexcept { return weights_; }
    void row_numbers(std::uint64_t* out) const { block_.source().row_numbers(block(), rows_, out); }

private:
    netram::PinnedBlock& block_;
    std::span<transport::Expression> inputs_;
    transport::Rows rows_;
    std::span<const double> weights_;
};

}  // namespace terascope::mining
