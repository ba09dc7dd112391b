#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transport/table/value_type.hpp"

namespace terascope::transport {

inline constexpr std::size_t max_columns = 100'000;

/// What a column's numbers stand for.
enum class Kind : std::uint8_t {
    number,
    logical,   ///< 0 or 1.
    date,      ///< In `units` ("days since 1850-01-01") of `calendar`: see TimeUnits.
    category,  ///< int32 codes of texts: see Source::categories.
};

/// Where a column places a row. Latitude and longitude are geographic, never rotated; all four
/// angles are in degrees.
enum class Role : std::uint8_t { none, latitude, longitude, level, time, right_ascension, declination };

struct Column {
    std::string name;  ///< Unique in its table.
    /// The type of the decoded values: float64 for a packed column, whatever its pages store.
    ValueType type = ValueType::float64;
    Kind kind = Kind::number;
    Role role = Role::none;
    std::string units;
    std::string calendar;     ///< CF's name for it; dates only.
    std::string description;  ///< CF's long_name, or the format's like.
    /// How many rows show each stored value. Above 1 the column is broadcast.
    std::uint64_t repeats = 1;
    /// Whether it labels the cells of a grid (a coordinate or an index) rather than measures them.
    bool coordinate = false;

    [[nodiscard]] bool numeric() const noexcept { return kind != Kind::category; }
    /// "float32", or "text" for a category.
    [[nodiscard]] std::string_view type_name() const;

    bool operator==(const Column&) const = default;
    void serialize(auto& archive) {
        archive(name, type, kind, role, units, calendar, description, repeats, coordinate);
    }
};

/// One line of the reading report.
struct Note {
    enum class Topic : std::uint8_t { read, masked, unpacked, broadcast, left_out, suspect };

    Topic topic = Topic::read;
    std::string subject;  ///< A column, or something left out; empty for the table as a whole.
    std::string text;     ///< What was done and why: "-999 is its _FillValue".

    bool operator==(const Note&) const = default;
    void serialize(auto& archive) { archive(topic, subject, text); }
};

struct Dimension {
    std::string name;
    std::uint64_t size = 0;

    bool operator==(const Dimension&) const = default;
    void serialize(auto& archive) { archive(name, size); }
};

/// What a table holds, without its values.
struct Table {
    std::string name;   ///< As `--table` takes it.
    std::string title;  ///< The file's own title, if it has one.
    std::uint64_t rows = 0;
    std::vector<Column> columns;
    std::vector<Dimension> grid;  ///< Slowest first; empty unless the rows are the cells of a grid.
    std::vector<Note> notes;
    bool synthetic = false;  ///< Generated rather than read.

    [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const noexcept;

    void serialize(auto& archive) { archive(name, title, rows, columns, grid, notes, synthetic); }
};

[[nodiscard]] std::string_view name_of(Kind kind);
[[nodiscard]] std::string_view name_of(Role role);
[[nodiscard]] std::string_view name_of(Note::Topic topic);

}  // namespace terascope::transport
