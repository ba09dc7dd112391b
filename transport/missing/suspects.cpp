#include "transport/missing/suspects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t rows_wanted = 1U << 17U;
constexpr std::size_t most_rows_of_a_block = 1U << 15U;
constexpr std::size_t most_values_read = 1U << 24U;
constexpr double huge_marker = 1e15;

/// As the user would type it: "1e20", "-999.9".
std::string spelled(double value) {
    const bool single = std::abs(value) < 3.5e38 && static_cast<float>(value) == value &&
                        (std::abs(value) >= huge_marker || value != std::trunc(value));
    std::string text = single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    std::erase(text, '+');
    return text;
}

/// Nines (-99, 999.9), their neighbours in codebooks (-9998, -888), and the ends of integer types.
bool is_usual_marker(double value) {
    constexpr std::array ends{32767.0, 32768.0, 65535.0, 2147483647.0, 2147483648.0, 4294967295.0};
    if (std::ranges::count(ends, std::abs(value)) != 0) {
        return true;
    }
    std::string digits = spelled(std::abs(value));
    std::erase(digits, '.');
    if (digits.size() < 2 || digits[0] < '7' || (value > 0 && digits[0] != '9')) {
        return false;
    }
    const std::size_t other = digits.find_first_not_of(digits[0]);
    return other == std::string::npos ? digits[0] == '9' || digits.size() > 2
                                      : digits[0] == '9' && other >= 3 && other + 1 == digits.size();
}

/// The finite values of a column in a few blocks.
struct ColumnSample {
    std::vector<double> values;
    std::size_t rows = 0;
    Decoding decoding;
    bool declares_markers = false;  ///< Then one large value is more likely data.

    void add(const Values& page) {
        std::vector<std::uint32_t> list(std::min(page.rows, most_rows_of_a_block));
        for (std::size_t index = 0; index < list.size(); ++index) {
            list[index] = static_cast<std::uint32_t>(index * page.rows / list.size());
        }
        values.resize(values.size() + list.size());
        decode_doubles(page, {0, list.size(), list.data()}, values.data() + values.size() - list.size());
        std::erase_if(values, [](double value) { return !std::isfinite(value); });
        rows += list.size();
        decoding = *page.decoding;
    }

    [[nodiscard]] bool usual(double value) const {
        const double stored = (value - decoding.offset) / decoding.scale;
        return is_usual_marker(value) || (decoding.packed() && is_usual_marker(std::round(stored)));
    }
};

/// `rest` is the range of the column's other values.
bool stands_apart(double value, std::size_t count, const Range& rest) {
    if (rest.count == 0) {
        return value <= -99 || spelled(value).ends_with("e20");
    }
    const double gap = std::max(rest.min - value, value - rest.max);
    const double spread = rest.max - rest.min;
    if (std::abs(value) >= huge_marker) {
        return std::abs(value) > 1e6 * std::max(-rest.min, rest.max) &&
               (count > 1 || spelled(value).size() <= 8);
    }
    if (value < 0 && rest.min >= 0) {
        return true;
    }
    return spread > 0 && gap > (count == 1 ? 10 : value < 0 ? 1 : 4) * spread;
}

/// Takes the suspects out of the sample, from its two ends inwards.
void find_suspects(ColumnSample& sample, const Column& column, bool whole, std::vector<Note>& notes) {
    std::vector<std::pair<double, std::size_t>> candidates;
    Range rest = range_of(std::span<const double>(sample.values));
    while (candidates.size() < 4 && rest.count != 0) {
        // A huge value is set aside only if it is the outermost, so that data of that size stays.
        const double outer = -rest.min > rest.max ? rest.min : rest.max;
        const bool huge = std::abs(outer) >= huge_marker && !is_integer(column.type);
        if (!huge && !sample.usual(rest.min) && !sample.usual(rest.max)) {
            break;
        }
        const double value = huge ? outer : sample.usual(rest.min) ? rest.min : rest.max;
        candidates.emplace_back(value, std::erase(sample.values, value));
        rest = range_of(std::span<const double>(sample.values));
    }
    // Those that do not stand apart are data, and count among the rest of the ones further out.
    std::ranges::reverse(candidates);
    for (const auto& [value, count] : candidates) {
        if (!stands_apart(value, count, rest) || (count == 1 && value > 0 && sample.declares_markers)) {
            rest.merge({value, value, count});
            continue;
        }
        notes.push_back({Note::Topic::suspect, column.name,
                         fmt::format("{0} fills {1} of {2} {3} and looks like a marker; if it means missing, "
                                     "add --missing {0}",
                                     spelled(value), with_commas(count), with_commas(sample.rows),
                                     whole ? "rows" : "sampled rows")});
    }
}

}  // namespace

std::vector<Note> suspect_markers(const Source& source) {
    std::vector<Note> notes;
    const Table& table = source.table();
    const auto measured = [](const Column& column) {
        return column.kind == Kind::number && !column.coordinate;
    };
    const auto columns = static_cast<std::size_t>(std::ranges::count_if(table.columns, measured));
    if (table.rows == 0 || columns == 0) {
        return notes;
    }
    std::unordered_set<std::string_view> masked;
    for (const Note& note : table.notes) {
        if (note.topic == Note::Topic::masked) {
            masked.insert(note.subject);
        }
    }
    const std::size_t page_rows = std::max<std::size_t>(source.block_rows(0), 1);
    const std::size_t pages = std::max<std::size_t>(most_values_read / page_rows, 8);
    const std::size_t blocks = std::min({std::max<std::size_t>(pages / columns, 1),
                                         std::max<std::size_t>(rows_wanted / page_rows, 4), source.blocks()});
    for (std::size_t column = 0, read = 0; column < table.columns.size() && read < pages; ++column) {
        if (measured(table.columns[column])) {
            ColumnSample sample{.declares_markers = masked.contains(table.columns[column].name)};
            for (std::size_t step = 0; step < blocks; ++step, ++read) {
                sample.add(source.read(column, (2 * step + 1) * source.blocks() / (2 * blocks)));
            }
            find_suspects(sample, table.columns[column], sample.rows == table.rows, notes);
        }
    }
    return notes;
}

}  // namespace terascope::transport
