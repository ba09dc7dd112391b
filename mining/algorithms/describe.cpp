#include "mining/algorithms/describe.hpp"

#include "mining/executor/query_context.hpp"
#include "mining/summary/registry.hpp"
#include "transport/missing/suspects.hpp"

namespace terascope::mining {
namespace {

/// Keeps nothing: the executor counts the rows of every pass.
class RowCount final : public SummaryOf<RowCount> {
public:
    static constexpr std::string_view name = "count";
    static constexpr Release releases = Release::totals;
    using Settings = NoSettings;

    RowCount(const Settings& /*settings*/, const Inputs& /*inputs*/) {}
    [[nodiscard]] std::size_t slice_rows() const override { return std::size_t{1} << 32U; }
    void add(const Slice& /*slice*/) override {}
    void absorb(RowCount& /*other*/) {}
    void serialize(auto& /*archive*/) {}
};

std::string describe(const Query& query, QueryContext& context) {
    const transport::Source& source = context.open({});
    Description description{
        .table = source.table(), .files = context.files().data_paths().size(), .rows = source.table().rows};
    for (const transport::Table& table : context.catalogue().tables()) {
        description.tables.push_back(table.name);
    }
    std::ranges::move(transport::suspect_markers(source), std::back_inserter(description.table.notes));
    for (const transport::Definition& derived : query.scope.derived) {
        description.table.columns.push_back(context.compile(derived.name).column());
    }
    if (!query.scope.where.empty()) {
        context.stage("Counting rows", 0, 1);
        description.rows = context.run<RowCount>({}, {}, {.weighted = false}).rows;
    }
    return transport::encode(description);
}

}  // namespace

void register_describe(Registry& registry) {
    registry.add_summary<RowCount>();
    registry.add_algorithm("describe", describe);
}

}  // namespace terascope::mining
