#pragma once

#include "mining/executor/query_context.hpp"

namespace terascope::mining {

/// A sample of each column's finite values, for quantiles: one row, chosen by a hash, from each run
/// of so many. It is the same for any number of ranks and threads.
class ValueSamples final : public SummaryOf<ValueSamples> {
public:
    static constexpr std::string_view name = "value samples";
    static constexpr Release releases = Release::rows;
    using Settings = std::vector<std::uint64_t>;  ///< The length of a run, for each column.

    ValueSamples(Settings strides, const Inputs& /*inputs*/)
        : strides_(std::move(strides)), samples_(strides_.size()) {}

    [[nodiscard]] std::size_t slice_rows() const override { return 65536; }
    void add(const Slice& slice) override;
    void absorb(ValueSamples& other);
    void serialize(auto& archive) { archive(samples_); }

    [[nodiscard]] std::vector<std::vector<double>> take_sorted();

private:
    Settings strides_;
    std::vector<std::vector<double>> samples_;
    transport::Scratch scratch_;
};

/// Each column's sorted finite values: all of them if there are fewer than 2 × `size`, and otherwise
/// from `size` to twice as many. `ranges` are the columns' own, over the same rows.
[[nodiscard]] std::vector<std::vector<double>> sample_values(QueryContext& context,
                                                             const std::vector<std::string>& columns,
                                                             std::span<const transport::Range> ranges,
                                                             std::size_t size, PassOptions options = {});

}  // namespace terascope::mining
