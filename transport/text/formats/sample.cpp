#include "transport/text/formats/sample.hpp"

#include <map>
#include <utility>

#include "transport/text/formats/splitter.hpp"

namespace terascope::transport::text {
namespace {

constexpr std::size_t sample_rows = 400;
constexpr std::ptrdiff_t sample_bytes = 1 << 18;

Record next_record(Splitter& splitter, Batch& batch) {
    const char* start = splitter.place();
    batch.clear();
    splitter.split_row(batch);
    return {start, splitter.place(), {batch.cells.begin(), batch.cells.end()}};
}

/// Spaces also part words, so they delimit only rows that hold numbers and no other delimiter.
bool parted_by_spaces(const Record& record, const Interpreter& interpret) {
    return std::ranges::none_of(record.cells,
                                [](const std::string& cell) {
                                    return !cell.empty() && std::string_view(",;|").find(cell.back()) != npos;
                                }) &&
           std::ranges::any_of(record.cells, [&](const std::string& cell) {
               return is_in(interpret(cell).form, number_forms);
           });
}

/// How many rows agree on their width, or 0 if the delimiter looks like a part of the cells' text.
std::size_t support_for(const Sample& sample, const Interpreter& interpret) {
    const auto agrees = [&](const Record& record) { return record.cells.size() == sample.width; };
    const auto first = std::ranges::find_if(sample.records, agrees);
    const std::span rows(first, sample.records.end());
    const auto support = static_cast<std::size_t>(std::ranges::count_if(rows, agrees));
    const auto uncut = static_cast<std::size_t>(
        std::ranges::count_if(rows, [](const Record& record) { return record.cells.size() == 1; }));
    if (sample.width == 1 || (first != sample.records.begin() && (support == 1 || uncut > support))) {
        return 0;
    }
    if (sample.delimiter == ' ') {
        const auto last = rows.last(std::min<std::size_t>(rows.size(), 8));
        const auto tabular = static_cast<std::size_t>(std::ranges::count_if(last, [&](const Record& record) {
            return agrees(record) && parted_by_spaces(record, interpret);
        }));
        const bool one_heading =
            first != sample.records.begin() && first[-1].cells.size() == 1 && !first->after_blank &&
            std::ranges::any_of(last.back().cells,
                                [&](auto& cell) { return interpret(cell).form == Form::word; }) &&
            parted_by_spaces(*first, interpret);
        return 2 * tabular >= last.size() && !one_heading ? support : 0;
    }
    return support;
}

}  // namespace

std::size_t Record::filled() const noexcept {
    return cells.size() - std::ranges::count(cells, std::string_view());
}

Sample::Sample(std::string_view text, char separator) : delimiter(separator) {
    Splitter splitter(text, delimiter);
    Batch batch;
    std::map<std::size_t, std::size_t> widths;
    std::size_t most = 0;
    try {
        for (bool after_blank = false;
             !splitter.done() && records.size() < sample_rows &&
             (records.size() < 4 || splitter.place() - text.data() < sample_bytes);) {
            const std::string_view rest(splitter.place(), text.end());
            Record record = next_record(splitter, batch);
            record.after_blank = std::exchange(after_blank, record.filled() == 0);
            if (after_blank || rest.starts_with("# ") || rest.starts_with("##")) {
                continue;
            }
            // Of widths that are equally common, the first stands: it is the header's.
            if (const std::size_t size = record.cells.size(); size > 1 && ++widths[size] > most) {
                most = widths[size];
                width = size;
            }
            records.push_back(std::move(record));
        }
    } catch (const Fault& found) {
        fault = found;
    }
}

Sample best_sample(std::string_view text, const Interpreter& interpret) {
    std::optional<Sample> best;
    std::size_t most = 0;
    std::optional<Sample> faulty;
    // Of equals the first wins: commas and spaces are the likelier to be inside cells.
    for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
        if (text.substr(0, sample_bytes).find(delimiter) == npos) {
            continue;
        }
        Sample sample(text, delimiter);
        if (const std::size_t support = support_for(sample, interpret); support > most) {
            most = support;
            best = std::move(sample);
        } else if (sample.fault && sample.records.empty() && delimiter != ' ' && !faulty) {
            faulty = std::move(sample);
        }
    }
    return best ? *std::move(best) : faulty ? *std::move(faulty) : Sample(text, '\n');
}

Record record_of(std::string_view line, char delimiter) try {
    Splitter splitter(line, delimiter);
    Batch batch;
    return next_record(splitter, batch);
} catch (const Fault&) {
    return {};
}

}  // namespace terascope::transport::text
