#include "mining/snap/points.hpp"

#include <algorithm>
#include <cmath>

#include "mining/executor/query_context.hpp"
#include "mining/snap/picking.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"
#include "transport/support/hash.hpp"
#include "transport/support/words.hpp"

namespace terascope::mining {
namespace {

/// Keeps the rows whose hashes are least. It decodes only those that may still be among them.
class PointSample final : public SummaryOf<PointSample> {
public:
    static constexpr std::string_view name = "points";
    static constexpr Release releases = Release::rows;
    struct Settings {
        std::uint64_t limit = 0;
        std::uint64_t seed = 0;
        void serialize(auto& archive) { archive(limit, seed); }
    };

    PointSample(const Settings& settings, const Inputs& inputs)
        : values(inputs.columns.size()), limit_(settings.limit), candidates_{.seed = settings.seed} {}

    void add(const Slice& slice) override {
        const Slice picked = picker_.pick(slice, candidates_);
        if (picked.size() == 0) {
            return;
        }
        std::ranges::copy(picker_.row_numbers(picked), std::back_inserter(rows));
        for (std::size_t input = 0; input < values.size(); ++input) {
            std::visit(
                [&](auto span) { values[input].insert(values[input].end(), span.begin(), span.end()); },
                picked.numbers(input, scratch_));
        }
        if (rows.size() > 2 * limit_) {
            finish();
        }
    }

    void finish() override {
        if (rows.size() <= limit_) {
            return;
        }
        const auto hash = [&](std::uint64_t row) { return transport::seeded_hash(candidates_.seed, row); };
        std::vector<std::uint64_t> hashes(rows.size());
        std::ranges::transform(rows, hashes.begin(), hash);
        std::ranges::nth_element(hashes, hashes.begin() + static_cast<std::ptrdiff_t>(limit_));
        candidates_.last_hash = hashes[limit_];
        std::size_t kept = 0;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            rows[kept] = rows[index];
            for (std::vector<double>& column : values) {
                column[kept] = column[index];
            }
            kept += hash(rows[kept]) < hashes[limit_] ? 1 : 0;
        }
        rows.resize(kept);
        for (std::vector<double>& column : values) {
            column.resize(kept);
        }
    }

    void absorb(PointSample& other) {
        rows.insert(rows.end(), other.rows.begin(), other.rows.end());
        for (std::size_t input = 0; input < values.size(); ++input) {
            values[input].insert(values[input].end(), other.values[input].begin(), other.values[input].end());
        }
        finish();
    }
    void serialize(auto& archive) { archive(rows, values); }

    std::vector<std::uint64_t> rows;
    std::vector<std::vector<double>> values;

private:
    std::uint64_t limit_;
    Pick candidates_;
    Picker picker_;
    transport::Scratch scratch_;
};

/// An input past the fields is the selection.
Points points_from(const Scanned<PointSample>& scanned, std::span<const transport::Field> fields,
                   std::string table) {
    const PointSample& sample = *scanned.summary;
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    order.reserve(sample.rows.size());
    for (const std::uint64_t row : sample.rows) {
        order.emplace_back(row, order.size());
    }
    std::ranges::sort(order);
    Points points{std::move(table), scanned.rows};
    for (const auto& [row, index] : order) {
        points.row_numbers.push_back(row);
        if (sample.values.size() > fields.size()) {
            points.selected.push_back(sample.values.back()[index] > 0 ? 1 : 0);
        }
    }
    for (std::size_t input = 0; input < fields.size(); ++input) {
        PointColumn column{fields[input].column};
        for (const auto& [row, index] : order) {
            const double value = column.values.emplace_back(sample.values[input][index]);
            if (fields[input].categories && !std::isnan(value)) {
                const auto code = static_cast<std::int32_t>(value);
                column.labels.try_emplace(code, fields[input].categories->text(code));
            }
        }
        points.columns.push_back(std::move(column));
    }
    return points;
}

std::string sample_points(const Query& query, QueryContext& context) {
    const PointSample::Settings settings{query.count("limit", 0), query.count("seed", 0)};
    if (settings.limit > max_points) {
        transport::fail("A plot takes {} points at most.", transport::with_commas(max_points));
    }
    const std::string selection = query.text("selection");
    std::vector<std::string> named = query.columns;
    if (!named.empty() && !selection.empty()) {
        named.push_back(selection);
    }
    const transport::Source& source = context.open(named);
    ChosenColumns columns(query, context);
    if (!selection.empty()) {
        std::ignore = transport::Expression::filter(selection, source, query.scope.derived);
        columns.texts.push_back(selection);
    }
    const std::uint64_t most = std::min(2 * settings.limit, source.table().rows);
    context.require_summary_memory(most * (columns.texts.size() + 2) * sizeof(double), "so many points");

    const auto encoded = [&](const Scanned<PointSample>& scanned) {
        return transport::encode(points_from(scanned, columns.fields, context.scope().source.table));
    };
    context.stage("Sampling points", 0, 1);
    return encoded(context.run<PointSample>(
        columns.texts, settings, {.weighted = false},
        [&](const Scanned<PointSample>& so_far) { context.publish(encoded(so_far), so_far.share); }));
}

}  // namespace

Query points_query(Scope scope, std::vector<std::string> columns, const PointsOptions& options) {
    return {"points",
            std::move(scope),
            std::move(columns),
            {{"limit", std::to_string(options.limit)},
             {"seed", std::to_string(options.seed)},
             {"selection", options.selection}}};
}

void register_points(Registry& registry) {
    registry.add_summary<PointSample>();
    registry.add_algorithm("points", sample_points);
}

}  // namespace terascope::mining
