#pragma once

#include <optional>

#include "mining/query/query.hpp"
#include "mining/summary/summary.hpp"
#include "transport/writers/cells.hpp"

namespace terascope::mining {

/// Which of the rows that pass the filter are wanted: all, unless a field is set.
struct Pick {
    /// A sample is the rows whose `seeded_hash` is least. This is the greatest of those hashes.
    std::optional<std::uint64_t> last_hash;
    std::uint64_t seed = 0;
    std::optional<std::vector<std::uint64_t>> row_numbers;  ///< Rising.

    void serialize(auto& archive) { archive(last_hash, seed, row_numbers); }
};

/// Takes rows out of slices, with working memory that it keeps.
class Picker {
public:
    /// Valid until the next call. It may have no rows.
    [[nodiscard]] Slice pick(const Slice& slice, const Pick& wanted);

    /// Valid until the next call of this or `pick`.
    [[nodiscard]] std::span<const std::uint64_t> row_numbers(const Slice& slice);
    [[nodiscard]] transport::Cells cells(const Slice& slice, std::size_t input, transport::ValueType type);

private:
    std::vector<std::uint64_t> numbers_;
    std::vector<std::uint32_t> picked_;
    std::vector<std::int64_t> integers_;
    transport::Scratch scratch_;
};

/// How many wanted rows each block has, and the extent of each input.
class Survey final : public SummaryOf<Survey> {
public:
    static constexpr std::string_view name = "survey";
    static constexpr Release releases = Release::rows;
    using Settings = Pick;

    Survey(Settings wanted, const Inputs& inputs);
    [[nodiscard]] std::size_t slice_rows() const override { return 16'384; }
    void add(const Slice& slice) override;
    void absorb(Survey& other);
    void serialize(auto& archive) { archive(counts, extents); }

    std::map<std::uint32_t, std::uint64_t> counts;  ///< By block; none is 0.
    std::vector<transport::Extent> extents;

private:
    Pick wanted_;
    std::vector<transport::Field> fields_;
    Picker picker_;
};

/// The wanted rows themselves.
class Extract final : public SummaryOf<Extract> {
public:
    static constexpr std::string_view name = "extract";
    static constexpr Release releases = Release::rows;
    using Settings = Pick;

    Extract(Settings wanted, const Inputs& inputs);
    [[nodiscard]] std::size_t slice_rows() const override;
    void add(const Slice& slice) override;
    void absorb(Extract& other);
    void serialize(auto& archive) { archive(batches_, row_numbers_); }

    /// In table order, if the blocks are runs of rows.
    [[nodiscard]] std::vector<transport::Batch> take_batches();
    /// Those of `Pick::row_numbers` that were found, rising.
    [[nodiscard]] std::vector<std::uint64_t> take_row_numbers();

private:
    Pick wanted_;
    std::vector<transport::ValueType> types_;
    Picker picker_;
    std::multimap<std::size_t, transport::Batch> batches_;  ///< By block.
    std::vector<std::uint64_t> row_numbers_;
};

class QueryContext;

/// The Query's columns or, if it names none, all the table's and the derived ones.
struct ChosenColumns {
    ChosenColumns(const Query& query, const QueryContext& context);

    std::vector<std::string> texts;
    std::vector<transport::Field> fields;
};

/// All blocks, in the order in which a source that was opened by rows is best read.
[[nodiscard]] std::vector<std::uint32_t> blocks_in_order(const transport::Source& source);

}  // namespace terascope::mining
