#pragma once

#include "mining/executor/query_context.hpp"

namespace terascope::mining {

/// The extremes of each column.
class Ranges final : public SummaryOf<Ranges> {
public:
    static constexpr std::string_view name = "ranges";
    static constexpr Release releases = Release::totals;
    using Settings = NoSettings;

    Ranges(const Settings& /*settings*/, const Inputs& inputs) : ranges_(inputs.columns.size()) {}

    /// Whole blocks, whose ranges are remembered.
    [[nodiscard]] std::size_t slice_rows() const override { return std::size_t{1} << 32U; }
    void add(const Slice& slice) override;
    void absorb(Ranges& other);
    void serialize(auto& archive) { archive(ranges_); }

    [[nodiscard]] const std::vector<transport::Range>& ranges() const noexcept { return ranges_; }

private:
    std::vector<transport::Range> ranges_;
    transport::Scratch scratch_;
};

/// Runs a pass for those columns whose ranges no earlier query has found. Weights play no part.
[[nodiscard]] std::vector<transport::Range> find_ranges(QueryContext& context,
                                                        const std::vector<std::string>& columns,
                                                        PassOptions options = {});

}  // namespace terascope::mining
