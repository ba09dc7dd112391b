#include "mining/snap/snap.hpp"

#include <unordered_set>

#include "mining/snap/ordering.hpp"
#include "mining/snap/picking.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"
#include "transport/support/hash.hpp"
#include "transport/writers/table_writer.hpp"

namespace terascope::mining {
namespace {

void require_distinct_names(std::span<const transport::Field> fields) {
    std::unordered_set<std::string_view> names;
    for (const transport::Field& field : fields) {
        if (!names.insert(field.column.name).second) {
            transport::fail("The column {} is asked for twice.", field.column.name);
        }
    }
    if (names.empty()) {
        transport::fail("The table has no columns to write.");
    }
}

/// Every subset of this size is as likely as any other to hold the least hashes.
Pick sample_of(QueryContext& context, std::uint64_t size, std::uint64_t seed) {
    if (size == 0) {
        return {.row_numbers = std::vector<std::uint64_t>()};
    }
    const OrderedRows last = rows_at(context, {.seed = seed}, size - 1, 1, blocks_in_order(context.source()));
    return last.row_numbers.empty() ? Pick{} : Pick{transport::seeded_hash(seed, last.row_numbers[0]), seed};
}

/// Fills in the extents that the format needs.
Scanned<Survey> survey_for(transport::TableFormat format, QueryContext& context, ChosenColumns& columns,
                           const Pick& pick) {
    std::vector<std::string> texts;
    std::vector<transport::Field*> measured;
    for (std::size_t index = 0; index < columns.fields.size(); ++index) {
        transport::Field& field = columns.fields[index];
        if (format == transport::TableFormat::csv ? field.time.has_value() : is_integer(field.column.type)) {
            texts.push_back(columns.texts[index]);
            measured.push_back(&field);
        }
    }
    auto survey =
        context.run<Survey>(texts, pick, {.weighted = false, .blocks = blocks_in_order(context.source())});
    for (std::size_t index = 0; index < measured.size(); ++index) {
        measured[index]->extent = survey.summary->extents[index];
    }
    return survey;
}

std::string snap(const Query& query, QueryContext& context) {
    const std::filesystem::path path = query.text("output");
    const transport::TableFormat format = transport::table_format_of(path);
    context.open(query.columns, transport::BlockOrder::rows);
    ChosenColumns columns(query, context);
    require_distinct_names(columns.fields);
    transport::OutputFile output(path, context.files().paths);

    Pick pick;
    if (query.parameters.contains("sample")) {
        context.stage("Drawing the sample", 0, 0.1);
        pick = sample_of(context, query.count("sample", 0), query.count("seed", 0));
    }
    context.stage("Counting rows", 0.1, 0.2);
    const Scanned<Survey> survey = survey_for(format, context, columns, pick);
    const auto& counts = survey.summary->counts;
    Snap result{.rows = survey.rows, .columns = columns.fields.size()};
    for (const auto& [block, count] : counts) {
        result.written += count;
    }
    const auto writer = transport::TableWriter::open(
        format, output, {columns.fields, result.written, query.count("units", 0) != 0});

    // A window of blocks at a time is gathered, put in order and written.
    std::uint64_t row_bytes = 0;
    for (const transport::Field& field : columns.fields) {
        row_bytes += size_of(field.column.type) + (is_integer(field.column.type) ? 1 : 0);
    }
    const Resources& resources = context.resources();
    const std::uint64_t window_rows =
        std::min(resources.memory / 4, (std::uint64_t{32} << 20U) * resources.threads) / row_bytes;
    const auto progress = [&](std::uint64_t rows) {
        return 0.2 + 0.8 * static_cast<double>(rows) / static_cast<double>(result.written);
    };
    std::uint64_t done = 0;
    for (auto next = counts.begin(); next != counts.end();) {
        std::vector<std::uint32_t> blocks;
        std::uint64_t rows = 0;
        for (; next != counts.end() && (rows == 0 || rows + next->second <= window_rows); ++next) {
            blocks.push_back(next->first);
            rows += next->second;
        }
        context.stage("Writing rows", progress(done), progress(done + rows));
        const auto window = context.run<Extract>(columns.texts, pick, {.weighted = false, .blocks = blocks});
        writer->append(window.summary->take_batches(), resources.threads, context.stop());
        done += rows;
    }
    transport::throw_if_stopped(context.stop());
    writer->finish();
    return transport::encode(result);
}

}  // namespace

Query snap_query(Scope scope, std::vector<std::string> columns, const SnapOptions& options) {
    Query query{"snap",
                std::move(scope),
                std::move(columns),
                {{"output", options.output},
                 {"seed", std::to_string(options.seed)},
                 {"units", options.units_in_header ? "1" : "0"}}};
    if (options.sample) {
        query.parameters["sample"] = std::to_string(*options.sample);
    }
    return query;
}

void register_snap(Registry& registry) {
    registry.add_summary<Survey>();
    registry.add_summary<Extract>();
    registry.add_algorithm("snap", snap);
}

}  // namespace terascope::mining
