#include "transport/joined/joined_column.hpp"

#include <algorithm>
#include <cmath>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/table/calendar.hpp"
#include "transport/table/dictionary.hpp"
#include "transport/table/numbers.hpp"

namespace terascope::transport {
namespace {

ValueType type_for_both(ValueType left, ValueType right) {
    if (left == right) {
        return left;
    }
    if (!is_integer(left) || !is_integer(right)) {
        return ValueType::float64;
    }
    return left == ValueType::uint64 || right == ValueType::uint64 ? ValueType::uint64 : ValueType::int64;
}

/// One spelling for "m s-1", "m s**-1" and "m/s", for "degrees north" and "degrees_north", and for
/// "K" and "kelvin".
std::string plain_units(std::string units) {
    std::erase_if(units,
                  [](char letter) { return std::string_view("_*^").find(letter) != std::string_view::npos; });
    for (std::size_t slash = 0; (slash = units.find('/')) != std::string::npos;) {
        units.erase(slash, 1);
        const std::size_t power =
            std::min(units.find_first_of("/ 0123456789", units.find_first_not_of(' ', slash)), units.size());
        units.insert(power, units[power] >= '0' && units[power] <= '9' ? "-" : "-1");
    }
    std::erase(units, ' ');
    constexpr std::pair<std::string_view, std::string_view> synonyms[]{
        {"K", " kelvin kelvins degk degreek degreesk "},
        {"degC", " degc celsius degreec degreesc degreecelsius degreescelsius \u00b0c "},
        {"m", " meter meters metre metres "},
        {"hPa", " hpa mbar millibar millibars "},
        {"%", " percent "}};
    const std::string word = ' ' + in_lower_case(units) + ' ';
    for (const auto& [symbol, spellings] : synonyms) {
        if (spellings.find(word) != std::string_view::npos) {
            return std::string(symbol);
        }
    }
    return units;
}

bool same_units(const std::string& left, const std::string& right) {
    return left == right || left.empty() || right.empty() || plain_units(left) == plain_units(right);
}

/// Empty if the numbers mean the same.
std::function<double(double)> date_conversion(const ColumnPiece& piece, const ColumnPiece& model) {
    const auto from = TimeUnits::parse(piece.column.units, piece.column.calendar);
    const auto to = TimeUnits::parse(model.column.units, model.column.calendar);
    const auto gregorian = [](const TimeUnits& units) {
        return units.calendar() == Calendar::standard || units.calendar() == Calendar::proleptic_gregorian;
    };
    if (!from || !to || (from->calendar() != to->calendar() && !(gregorian(*from) && gregorian(*to)))) {
        fail_to_join(model.file, piece.file,
                     fmt::format("\"{}\" has the calendar {} in the first and {} in the second",
                                 model.column.name, model.column.calendar, piece.column.calendar));
    }
    if (piece.column.units == model.column.units && from->calendar() == to->calendar()) {
        return {};
    }
    if (from->seconds_per_unit() && to->seconds_per_unit()) {
        const Date anchor{2000};  // A day that every calendar has.
        return [start = *from->value(anchor), from_unit = *from->seconds_per_unit(),
                to_unit = *to->seconds_per_unit(), shift = *to->value(anchor)](double value) {
            return (value - start) * from_unit / to_unit + shift;
        };
    }
    return [from, to](double value) {
        const std::optional<Date> date = from->date(value);
        return date ? to->value(*date).value_or(NAN) : NAN;
    };
}

void check_alike(const ColumnPiece& piece, const ColumnPiece& model) {
    const Column& left = model.column;
    const Column& right = piece.column;
    const auto kind = [](const Column& column) {
        return column.kind == Kind::category ? "text" : column.kind == Kind::date ? "dates" : "numbers";
    };
    if (std::string_view(kind(left)) != kind(right)) {
        fail_to_join(model.file, piece.file,
                     fmt::format("\"{}\" holds {} in the first and {} in the second", left.name, kind(left),
                                 kind(right)));
    }
    const bool angles =
        left.role == right.role && (left.role == Role::latitude || left.role == Role::longitude);
    if (left.kind != Kind::date && !angles && !same_units(left.units, right.units)) {
        fail_to_join(model.file, piece.file,
                     fmt::format("\"{}\" has the units \"{}\" in the first and \"{}\" in the second",
                                 left.name, left.units, right.units));
    }
}

}  // namespace

void fail_to_join(std::string_view first, std::string_view second, std::string_view difference) {
    fail("Cannot join {} and {}: {}.", first, second, difference);
}

TimeSpan::TimeSpan(const Column& column, const Values& values) {
    Scratch scratch;
    const Range range = range_of(decode_numbers(values, {0, values.rows}, scratch));
    const auto units = TimeUnits::parse(column.units, column.calendar);
    const auto moment = [&](double value) {
        const std::optional<Date> date = units ? units->date(value) : std::nullopt;
        return date ? Moment(date->year, date->month, date->day, date->second) : Moment(0, 0, 0, value);
    };
    if (range.count != 0) {
        first = moment(range.min);
        last = moment(range.max);
    }
}

JoinedColumn::JoinedColumn(std::vector<ColumnPiece> pieces)
    : conversions_(pieces.size()), codes_([] { return Codes{}; }) {
    const auto filled = std::ranges::find(pieces, false, &ColumnPiece::blank);
    const ColumnPiece& model = filled != pieces.end() ? *filled : pieces.front();
    column_ = model.column;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const ColumnPiece& piece = pieces[index];
        blank_.push_back(piece.blank);
        if (piece.blank) {
            continue;
        }
        check_alike(piece, model);
        if (column_.kind == Kind::date) {
            conversions_[index] = date_conversion(piece, model);
        }
        converts_ = converts_ || conversions_[index];
        column_.type = converts_ ? ValueType::float64 : type_for_both(column_.type, piece.column.type);
        column_.kind = column_.kind == piece.column.kind ? column_.kind : Kind::number;
    }
    if (column_.type == ValueType::uint64) {
        std::ranges::transform(pieces, std::back_inserter(files_), &ColumnPiece::file);
        unsigned_piece_ = std::ranges::find(pieces, ValueType::uint64,
                                            [](const ColumnPiece& piece) { return piece.column.type; }) -
                          pieces.begin();
    }
    if (column_.kind == Kind::category) {
        codes_ = Lazy<Codes>([pieces = std::move(pieces)] {
            const auto all = std::make_shared<Dictionary>();
            Codes codes{all};
            for (const ColumnPiece& piece : pieces) {
                const auto own = piece.blank ? nullptr : piece.categories();
                auto& joined = codes.by_piece.emplace_back(own ? own->size() : 0);
                for (std::size_t code = 0; code < joined.size(); ++code) {
                    joined[code] = all->add(own->text(static_cast<std::int32_t>(code)));
                }
            }
            return codes;
        });
    }
}

std::shared_ptr<const Categories> JoinedColumn::categories() const {
    return codes_().categories;
}

Values JoinedColumn::adapt(std::size_t piece, const Values& values) const {
    if (blank_[piece]) {
        const ValuesBuffer out(values.rows,
                               column_.numeric() ? plain_decoding(column_.type) : category_decoding(), true);
        std::ranges::fill(out.data, std::byte{0xff});
        std::ranges::fill(out.gaps, 1);
        return out.values;
    }
    if (column_.kind == Kind::category) {
        const std::vector<std::int32_t>& codes = codes_().by_piece[piece];
        const ValuesBuffer out(values.rows, category_decoding());
        std::ranges::transform(integers_of(values), out.as<std::int32_t>().begin(),
                               [&](std::uint64_t code) { return code < codes.size() ? codes[code] : -1; });
        return out.values;
    }
    if (conversions_[piece]) {
        const ValuesBuffer out(values.rows, plain_decoding(ValueType::float64));
        std::ranges::transform(doubles_of(values), out.as<double>().begin(), conversions_[piece]);
        return out.values;
    }
    if (Scratch scratch; column_.type == ValueType::uint64 && values.decoding->stored != ValueType::uint64 &&
                         range_of(decode_numbers(values, {0, values.rows}, scratch)).min < 0) {
        fail_to_join(
            files_[unsigned_piece_], files_[piece],
            fmt::format("\"{}\" is uint64 in the first and has negative values in the second", column_.name));
    }
    return values;
}

void merge_notes(std::vector<Note>& all, const std::vector<Note>& notes) {
    if (all == notes) {
        return;
    }
    for (const Note& note : notes) {
        const auto alike = [&](const Note& other) {
            return other.topic == note.topic && other.subject == note.subject;
        };
        if (std::ranges::count_if(all, alike) < 4 && std::ranges::find(all, note) == all.end()) {
            all.push_back(note);
        }
    }
}

}  // namespace terascope::transport
