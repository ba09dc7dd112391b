#include "mining/algorithms/teramap_passes.hpp"
#include "mining/output/map_file.hpp"
#include "mining/statistics/moments.hpp"
#include "mining/statistics/pair_histograms.hpp"
#include "mining/summary/registry.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::mining {
namespace {

/// Enough to make coding the columns a small part of a pass, and few enough to cancel quickly.
constexpr std::size_t most_pairs_in_a_pass = 2048;

TeraMap map_of(const Scanned<Moments>& scanned) {
    return {.rows = scanned.rows,
            .columns = scanned.summary->columns(),
            .pairs = scanned.summary->ranked_pairs()};
}

/// A pass over the pairs from `first` on, which reads only the columns that they use.
struct PairBatch {
    PairBatch(const TeraMap& map, const std::vector<std::string>& all_columns, std::size_t first,
              std::size_t count) {
        std::map<std::uint32_t, std::uint32_t> places;
        const auto place_of = [&](std::uint32_t column) {
            const auto [place, added] = places.emplace(column, columns.size());
            if (added) {
                columns.push_back(all_columns[column]);
                settings.bins.push_back({map.columns[column].low, map.columns[column].high, map.bins});
            }
            return place->second;
        };
        for (const PairStatistics& pair : std::span(map.pairs).subspan(first, count)) {
            const std::uint32_t x = place_of(pair.x);
            settings.pairs.emplace_back(x, place_of(pair.y));
        }
    }

    std::vector<std::string> columns;
    PairHistograms::Settings settings;
};

/// `map` with the histograms of `sample`, a map of the same columns from fewer rows.
TeraMap with_histograms_of(const TeraMap& sample, TeraMap map) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, const PairStatistics*> sampled;
    for (const PairStatistics& pair : sample.pairs) {
        sampled[{pair.x, pair.y}] = &pair;
    }
    for (PairStatistics& pair : map.pairs) {
        if (const auto found = sampled.find({pair.x, pair.y}); found != sampled.end()) {
            pair.histogram = found->second->histogram;
            pair.mutual_information = found->second->mutual_information;
        }
    }
    for (std::size_t column = 0; column < sample.columns.size(); ++column) {
        map.columns[column].low = sample.columns[column].low;
        map.columns[column].high = sample.columns[column].high;
    }
    map.bins = sample.bins;
    return map;
}

auto keep_histograms_in(TeraMap& map) {
    return [&map](std::size_t pair, std::vector<double> histogram) {
        map.pairs[pair].histogram = std::move(histogram);
    };
}

/// Bins need ranges, so until the first pass ends the picture is that of a few blocks.
TeraMap correlate_behind_a_sample(QueryContext& context, const std::vector<std::string>& columns,
                                  unsigned bins, bool with_histograms, double progress) {
    TeraMap sample;
    double sample_share = 0;
    if (auto blocks = context.preview_blocks(columns.size()); !blocks.empty()) {
        sample_share = context.share_of(blocks);
        const PassOptions few{.blocks = std::move(blocks)};
        context.stage("Sampling", 0, 0);
        sample = correlate(context, columns, few);
        sample.bins = bins;
        if (with_histograms) {
            bin_pairs(context, columns, sample, {few, 0, 0, keep_histograms_in(sample)});
        }
        context.publish(transport::encode(sample), sample_share);
    }
    context.stage("Correlating", 0, progress);
    TeraMap map = correlate(context, columns, {}, [&](const TeraMap& so_far, double share) {
        context.publish(transport::encode(with_histograms_of(sample, so_far)),
                        with_histograms ? sample_share : share);
    });
    map.bins = bins;
    return map;
}

std::string teramap(const Query& query, QueryContext& context) {
    const std::uint64_t asked_bins = query.count("bins", TeraMapOptions().bins);
    if (asked_bins > max_teramap_bins) {
        transport::fail("A TeraMap can have at most {} bins, not {}.", max_teramap_bins, asked_bins);
    }
    const auto bins = static_cast<unsigned>(asked_bins);
    const bool send_histograms = query.count("histograms", 0) != 0 && bins > 0;
    const std::vector<std::string> columns = open_numeric_columns(query, context);
    if (send_histograms) {
        context.require_summary_memory(
            PairHistograms::bytes_for(columns.size() * (columns.size() - 1) / 2, columns.size(), bins),
            "all these histograms at once");
    }
    std::optional<MapFile> file;
    if (const std::string output = query.text("output"); !output.empty()) {
        file.emplace(output, context);
    }

    const double first_pass = bins == 0 ? 1 : 0.25;
    TeraMap map = correlate_behind_a_sample(context, columns, bins, send_histograms, first_pass);
    Binning binning{.progress_from = first_pass};
    if (file) {
        file->begin(map);
    } else {
        binning.on_partial = [&](const TeraMap& so_far, double share) {
            context.publish(transport::encode(so_far), share);
        };
    }
    binning.on_histogram = [&](std::size_t pair, std::vector<double> histogram) {
        if (file) {
            file->add_histogram(pair, histogram);
        }
        if (send_histograms) {
            map.pairs[pair].histogram = std::move(histogram);
        }
    };
    if (bins > 0) {
        bin_pairs(context, columns, map, binning);
    }
    if (file) {
        file->commit(map);
    }
    return transport::encode(map);
}

}  // namespace

std::vector<std::string> open_numeric_columns(const Query& query, QueryContext& context) {
    const transport::Table& table = context.open(query.columns).table();
    std::vector<std::string> columns = query.columns;
    if (columns.empty()) {
        for (const transport::Column& column : table.columns) {
            if (column.numeric()) {
                columns.push_back(column.name);
            }
        }
        for (const transport::Definition& derived : query.scope.derived) {
            if (context.compile(derived.name).column().numeric()) {
                columns.push_back(derived.name);
            }
        }
    }
    if (columns.empty()) {
        transport::fail("{} has no numeric column.", query.scope.source.locations.front());
    }
    if (columns.size() > max_teramap_columns) {
        transport::fail("A TeraMap can have at most {} columns, not {}. Choose some with --columns.",
                        transport::with_commas(max_teramap_columns), transport::with_commas(columns.size()));
    }
    for (const std::string& column : query.columns) {
        if (!context.compile(column).column().numeric()) {
            transport::fail(R"(Cannot correlate "{}": it is text, not a number.)", column);
        }
    }
    return columns;
}

TeraMap correlate(QueryContext& context, const std::vector<std::string>& columns, const PassOptions& options,
                  const OnPartialMap& on_partial) {
    const std::string topic = "correlations" + transport::encode(columns);
    if (auto known = context.recall(topic, options)) {
        return transport::decode<TeraMap>(std::move(*known));
    }
    context.require_summary_memory(Moments::bytes_for(columns.size()),
                                   fmt::format("{} columns", columns.size()));
    const auto finished = [&](const Scanned<Moments>& scanned) {
        TeraMap map = map_of(scanned);
        map.weighted = options.weighted && !context.scope().weight.empty();
        for (ColumnStatistics& column : map.columns) {
            const Bins bins = Bins::spanning(column.min, column.max, 1);
            column.low = bins.low;
            column.high = bins.high;
        }
        return map;
    };
    QueryContext::OnPartial<Moments> partial;
    if (on_partial) {
        partial = [&](const Scanned<Moments>& so_far) { on_partial(finished(so_far), so_far.share); };
    }
    TeraMap map = finished(context.run<Moments>(columns, {}, options, partial));
    context.remember(topic, transport::encode(map), options);
    return map;
}

void bin_pairs(QueryContext& context, const std::vector<std::string>& columns, TeraMap& map,
               const Binning& binning) {
    const auto bytes_for = [&](std::size_t pairs) {
        return PairHistograms::bytes_for(pairs, columns.size(), map.bins);
    };
    context.require_summary_memory(bytes_for(1), fmt::format("a histogram of {0} by {0} bins", map.bins));
    // With few rows the time goes into clearing the histograms, which is quickest while they fit in cache.
    const std::uint64_t largest_batch_bytes = map.rows < 200'000 ? 16U << 20U : 128U << 20U;
    std::size_t batch_size = most_pairs_in_a_pass;
    while (bytes_for(batch_size) > std::min(context.resources().for_one_summary(), largest_batch_bytes)) {
        batch_size /= 2;
    }

    const auto done_at = [&](std::size_t pairs) {
        return static_cast<double>(pairs) / static_cast<double>(map.pairs.size());
    };
    for (std::size_t first = 0; first < map.pairs.size(); first += batch_size) {
        const std::size_t count = std::min(batch_size, map.pairs.size() - first);
        const auto take = [&](const Scanned<PairHistograms>& scanned) {
            for (std::size_t pair = 0; pair < count; ++pair) {
                std::vector<double> histogram = scanned.summary->histogram(pair);
                map.pairs[first + pair].mutual_information = mutual_information(histogram, map.bins);
                if (binning.on_histogram) {
                    binning.on_histogram(first + pair, std::move(histogram));
                }
            }
        };
        QueryContext::OnPartial<PairHistograms> partial;
        if (binning.on_partial) {
            partial = [&](const Scanned<PairHistograms>& so_far) {
                take(so_far);
                binning.on_partial(map, std::lerp(done_at(first), done_at(first + count), so_far.share));
            };
        }
        context.stage("Binning pairs", std::lerp(binning.progress_from, binning.progress_to, done_at(first)),
                      std::lerp(binning.progress_from, binning.progress_to, done_at(first + count)));
        const PairBatch batch(map, columns, first, count);
        take(context.run<PairHistograms>(batch.columns, batch.settings, binning.options, partial));
    }
}

void register_teramap(Registry& registry) {
    registry.add_summary<Moments>();
    registry.add_summary<PairHistograms>();
    registry.add_algorithm("teramap", teramap);
}

}  // namespace terascope::mining
