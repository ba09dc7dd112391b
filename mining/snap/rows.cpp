#include "mining/snap/rows.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "mining/snap/ordering.hpp"
#include "mining/snap/picking.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::mining {
namespace {

/// Remembered counts by block lead straight to the few blocks that hold the page.
OrderedRows in_table_order(QueryContext& context, std::uint64_t offset, std::uint64_t count) {
    const PassOptions unweighted{.weighted = false};
    std::map<std::uint32_t, std::uint64_t> counts;
    if (auto kept = context.recall("rows by block", unweighted)) {
        transport::decode_into(std::move(*kept), counts);
    } else {
        counts = context.run<Survey>({}, {}, {.weighted = false, .blocks = blocks_in_order(context.source())})
                     .summary->counts;
        context.remember("rows by block", transport::encode(counts), unweighted);
    }
    std::vector<std::uint32_t> blocks;
    std::uint64_t total = 0;
    std::uint64_t skipped = 0;
    for (const auto& [block, rows] : counts) {
        if (total + rows <= offset) {
            skipped += rows;
        } else if (total <= offset || total - offset < count) {
            blocks.push_back(block);
        }
        total += rows;
    }
    if (blocks.empty()) {
        return {total};
    }
    return {total, rows_at(context, {}, offset - skipped, count, blocks).row_numbers};
}

/// `rows` are rising, and the blocks are runs of rows.
std::vector<std::uint32_t> blocks_holding(const transport::Source& source,
                                          std::span<const std::uint64_t> rows) {
    std::vector<std::uint32_t> blocks;
    std::uint64_t end = 0;
    auto row = rows.begin();
    for (std::uint32_t block = 0; block < source.blocks() && row != rows.end(); ++block) {
        end += source.block_rows(block);
        if (*row < end) {
            blocks.push_back(block);
            row = std::lower_bound(row, rows.end(), end);
        }
    }
    return blocks;
}

/// Fills in the page's cells, and drops the row numbers that do not pass the filter.
void fetch_cells(QueryContext& context, const ChosenColumns& columns, RowPage& page) {
    std::vector<std::uint64_t> wanted = page.row_numbers;
    std::ranges::sort(wanted);
    const auto extract =
        context
            .run<Extract>(columns.texts, {.row_numbers = wanted},
                          {.weighted = false, .blocks = blocks_holding(context.source(), wanted)})
            .summary;
    std::vector<transport::CellPrinter> printers(columns.fields.begin(), columns.fields.end());
    std::vector<std::vector<std::string>> lines;
    for (const transport::Batch& batch : extract->take_batches()) {
        for (std::size_t row = 0; row < batch.rows; ++row) {
            std::vector<std::string>& line = lines.emplace_back();
            for (std::size_t column = 0; column < printers.size(); ++column) {
                line.emplace_back(printers[column].text(batch.columns[column], row));
            }
        }
    }
    const std::vector<std::uint64_t> found = extract->take_row_numbers();
    std::erase_if(page.row_numbers,
                  [&](std::uint64_t row) { return !std::ranges::binary_search(found, row); });
    for (const std::uint64_t row : page.row_numbers) {
        page.cells.push_back(std::move(lines[std::ranges::lower_bound(found, row) - found.begin()]));
    }
}

std::string page_of_rows(const Query& query, QueryContext& context) {
    const RowOrder order{query.text("sort"), query.count("descending", 0) != 0};
    std::vector<std::string> named = query.columns;
    if (!named.empty() && !order.column.empty()) {
        named.push_back(order.column);
    }
    context.open(named, transport::BlockOrder::rows);
    const ChosenColumns columns(query, context);
    std::istringstream listed(query.text("rows"));
    const std::set<std::uint64_t> given(std::istream_iterator<std::uint64_t>(listed), {});
    const std::uint64_t count = given.empty() ? query.count("count", 0) : given.size();
    if (count > max_page_rows || count * columns.fields.size() > max_page_cells) {
        transport::fail("A page holds {} rows and {} cells at most.", transport::with_commas(max_page_rows),
                        transport::with_commas(max_page_cells));
    }

    RowPage page{.table = context.scope().source.table, .row_numbers = {given.begin(), given.end()}};
    for (const transport::Field& field : columns.fields) {
        page.columns.push_back(field.column);
    }
    if (given.empty()) {
        context.stage("Finding rows", 0, 0.9);
        page.offset = query.count("offset", 0);
        OrderedRows found = order.column.empty() ? in_table_order(context, page.offset, count)
                                                 : rows_at(context, order, page.offset, count,
                                                           blocks_in_order(context.source()));
        page.total = found.total;
        page.row_numbers = std::move(found.row_numbers);
    }
    context.stage("Reading rows", 0.9, 1);
    fetch_cells(context, columns, page);
    page.total = given.empty() ? page.total : page.row_numbers.size();
    return transport::encode(page);
}

}  // namespace

Query rows_query(Scope scope, std::vector<std::string> columns, const RowsOptions& options) {
    std::string listed;
    for (const std::uint64_t row : options.row_numbers) {
        listed += (listed.empty() ? "" : " ") + std::to_string(row);
    }
    return {"rows",
            std::move(scope),
            std::move(columns),
            {{"offset", std::to_string(options.offset)},
             {"count", std::to_string(options.count)},
             {"sort", options.sort},
             {"descending", options.descending ? "1" : "0"},
             {"rows", listed}}};
}

void register_rows(Registry& registry) {
    registry.add_algorithm("rows", page_of_rows);
}

}  // namespace terascope::mining
