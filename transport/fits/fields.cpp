#include "transport/fits/fields.hpp"

#include <fitsio.h>

#include <charconv>
#include <cmath>

#include "transport/support/error.hpp"
#include "transport/table/calendar.hpp"
#include "transport/text/cells/strings.hpp"
#include "transport/text/columns/naming.hpp"

namespace terascope::transport::fits {
namespace {

constexpr std::uint64_t longest_vector = 64;

/// The numbers in a keyword's value: TDIM's "(2, 5)", or TFORM's "F8.3".
std::vector<std::uint64_t> numbers_in(std::string_view value) {
    std::vector<std::uint64_t> numbers;
    for (; !value.empty(); value.remove_prefix(value.empty() ? 0 : 1)) {
        if (const std::string_view digits = text::take_digits(value); !digits.empty()) {
            std::from_chars(digits.begin(), digits.end(), numbers.emplace_back());
        }
    }
    return numbers;
}

/// The rows of a column-oriented table, whose one FITS row has a whole column in each cell; else 0.
std::uint64_t rows_within_cells(const Unit& unit) {
    if (unit.rows != 1 || unit.type != Unit::Type::binary_table) {
        return 0;
    }
    std::uint64_t rows = 0;
    bool shaped = false;
    for (std::size_t column = 0; column < unit.columns.size(); ++column) {
        const Declared& declared = unit.columns[column];
        const auto shape = numbers_in(unit.keyword("TDIM", column));
        if (declared.type == TSTRING && shape.size() < 2) {
            continue;
        }
        const std::uint64_t length = shape.empty() ? declared.repeat : shape.back();
        if (declared.type < 0 || declared.type == TBIT || length == 0 || (rows != 0 && length != rows)) {
            return 0;
        }
        rows = length;
        shaped = shaped || shape.size() > 1;
    }
    const auto divides = [&](const Declared& declared) { return declared.repeat % rows == 0; };
    const bool likely = shaped || unit.columns.size() > 1 || rows > longest_vector;
    return rows > 1 && likely && std::ranges::all_of(unit.columns, divides) ? rows : 0;
}

ValueType stored_type(int type) {
    switch (type) {
        case TBYTE:
        case TSBYTE:
            return ValueType::uint8;
        case TSHORT:
        case TUSHORT:
            return ValueType::int16;
        case TLONG:
        case TULONG:
            return ValueType::int32;
        case TLONGLONG:
        case TULONGLONG:
            return ValueType::int64;
        default:
            return type == TFLOAT || type == TCOMPLEX ? ValueType::float32 : ValueType::float64;
    }
}

/// Adds the columns that one FITS column stands for.
class ColumnSplitter {
public:
    ColumnSplitter(const Unit& unit, std::size_t index, std::uint64_t inner_rows, Extension& extension)
        : unit_(unit),
          declared_(unit.columns[index]),
          index_(index),
          inner_rows_(inner_rows),
          count_(declared_.repeat / std::max<std::uint64_t>(inner_rows, 1)),
          extension_(extension),
          column_{.name = keyword("TTYPE"), .units = keyword("TUNIT"), .description = keyword("TCOMM")} {
        if (column_.name.empty()) {
            column_.name = fmt::format("column_{}", index + 1);
        }
    }

    void split() {
        if (unit_.type == Unit::Type::ascii_table && !keyword("TFORM").starts_with('A')) {
            describe_digits();
        } else if (declared_.type == TSTRING || declared_.type == -TSTRING) {
            describe_text();
        } else if (declared_.type < 0) {
            return note(Note::Topic::left_out, "its arrays vary in length");
        } else if (declared_.type == TLOGICAL || declared_.type == TBIT) {
            describe_logical();
        } else {
            describe_binary();
        }
        if (count_ == 0 || count_ > longest_vector) {
            return note(Note::Topic::left_out, fmt::format("it has {} values in each row; vectors of 1 to {} "
                                                           "are read",
                                                           count_, longest_vector));
        }
        if (field_.decoding->packed()) {
            column_.type = ValueType::float64;
            note(Note::Topic::unpacked,
                 fmt::format("TSCAL is {} and TZERO is {}", declared_.scale, declared_.zero));
        }
        if (column_.kind == Kind::number && TimeUnits::parse(column_.units, keyword("TCAL"))) {
            column_.kind = Kind::date;
            column_.calendar = keyword("TCAL");
        }
        add_elements();
    }

private:
    [[nodiscard]] std::string keyword(const std::string& stem) const { return unit_.keyword(stem, index_); }
    void note(Note::Topic topic, std::string text) {
        extension_.table.notes.push_back({topic, column_.name, std::move(text)});
    }

    void describe_text() {
        column_.kind = Kind::category;
        column_.type = ValueType::int32;
        field_ = {.form = Field::Form::text, .width = count_, .decoding = category_decoding()};
        const auto shape = numbers_in(keyword("TDIM"));
        if (declared_.type < 0) {
            field_.form = Field::Form::heap_text;
            field_.width = keyword("TFORM").find('Q') != text::npos ? 16 : 8;
            count_ = std::min<std::uint64_t>(count_, 1);
        } else if (unit_.type == Unit::Type::ascii_table) {
            field_.width = declared_.width;
            field_.null_text = keyword("TNULL");
            count_ = 1;
        } else {
            const std::uint64_t width = shape.size() > 1 ? shape[0] : declared_.width;
            field_.width = width != 0 && width < count_ && count_ % width == 0 ? width : count_;
            count_ /= std::max<std::size_t>(field_.width, 1);
        }
    }

    void describe_digits() {
        const std::string format = keyword("TFORM");
        const auto sizes = numbers_in(format);
        column_.type = format.starts_with('I') ? ValueType::int64 : ValueType::float64;
        field_ = {.form = Field::Form::digits,
                  .width = declared_.width,
                  .implied_decimals = sizes.size() > 1 ? static_cast<int>(sizes[1]) : 0,
                  .null_text = keyword("TNULL"),
                  .decoding = std::make_shared<Decoding>(
                      Decoding{.stored = column_.type, .scale = declared_.scale, .offset = declared_.zero})};
        count_ = 1;
        if (!field_.null_text.empty()) {
            note(Note::Topic::masked, text::excerpt(field_.null_text) + " is its TNULL");
        }
    }

    void describe_logical() {
        column_.kind = Kind::logical;
        column_.type = ValueType::int8;
        field_ = {.form = declared_.type == TBIT ? Field::Form::bit : Field::Form::logical,
                  .width = 1,
                  .decoding = std::make_shared<Decoding>(
                      Decoding{.stored = ValueType::int8, .markers = {Decoding::marker(std::int8_t{-1})}})};
    }

    void describe_binary() {
        Decoding decoding{
            .stored = stored_type(declared_.type), .scale = declared_.scale, .offset = declared_.zero};
        field_.width = size_of(decoding.stored);
        complex_ = declared_.type == TCOMPLEX || declared_.type == TDBLCOMPLEX;
        if (is_integer(decoding.stored)) {
            const double half = std::ldexp(1.0, static_cast<int>(8 * field_.width - 1));
            const bool bytes = decoding.stored == ValueType::uint8;
            field_.sign_flipped = declared_.scale == 1 && declared_.zero == (bytes ? -half : half);
            if (field_.sign_flipped) {
                decoding.stored =
                    static_cast<ValueType>(static_cast<int>(decoding.stored) + (bytes ? -1 : 1));
                decoding.offset = 0;
            }
            add_null(decoding, bytes ? 0 : -half, half);
        }
        column_.type = decoding.stored;
        field_.decoding = std::make_shared<Decoding>(std::move(decoding));
    }

    /// TNULL is a stored value, from `lowest` up. Some writers give the unsigned value instead.
    void add_null(Decoding& decoding, double lowest, double half) {
        const std::string written = keyword("TNULL");
        std::string_view digits = written;
        text::take(digits, "+");
        std::int64_t null = 0;
        if (std::from_chars(digits.begin(), digits.end(), null).ec != std::errc()) {
            return;
        }
        const auto value = static_cast<double>(null);
        // astropy's usual marker is 999999, cut to the type's width, and is meant as the unsigned value.
        const bool astropy = field_.sign_flipped && field_.width > 1 && value == std::fmod(999'999, 2 * half);
        const bool stored = !astropy && (field_.width == 8 || (value >= lowest && value < lowest + 2 * half));
        if (stored || astropy ||
            (field_.sign_flipped && std::abs(value - declared_.zero - lowest - half + 0.5) < half)) {
            const std::uint64_t flip = stored && field_.sign_flipped ? static_cast<std::uint64_t>(half) : 0;
            decoding.markers.push_back(visit_type(decoding.stored, [&](auto zero) {
                return Decoding::marker(static_cast<decltype(zero)>(static_cast<std::uint64_t>(null) ^ flip));
            }));
            note(Note::Topic::masked, written + " is its TNULL");
        }
    }

    void add_elements() {
        const std::size_t parts = complex_ ? 2 : 1;
        const bool bits = field_.form == Field::Form::bit;
        const std::uint64_t cell_bytes = bits ? (count_ + 7) / 8 : count_ * parts * field_.width;
        const std::uint64_t room = unit_.row_bytes - std::min(declared_.offset, unit_.row_bytes);
        if (field_.width == 0 || field_.width > room ||
            cell_bytes > room / std::max<std::uint64_t>(inner_rows_, 1)) {
            fail("its FITS header is damaged: column {} reaches outside the row",
                 text::excerpt(column_.name));
        }
        if (count_ > 1 && numbers_in(keyword("TDIM")).size() > (inner_rows_ != 0 ? 2U : 1U)) {
            note(Note::Topic::read,
                 "its cells are " + keyword("TDIM") + " arrays, numbered with the first index fastest");
        }
        field_.stride = inner_rows_ != 0 ? cell_bytes : unit_.row_bytes;
        for (std::size_t element = 0; element < count_ * parts; ++element) {
            field_.first =
                unit_.data.data() + declared_.offset + (bits ? element / 8 : element * field_.width);
            field_.bit = element % 8;
            extension_.fields.push_back(field_);
            std::string& name = extension_.table.columns.emplace_back(column_).name;
            name += !complex_ ? "" : element % 2 == 0 ? "_real" : "_imag";
            name += count_ > 1 ? fmt::format("[{}]", element / parts) : "";
        }
    }

    const Unit& unit_;
    const Declared& declared_;
    std::size_t index_;
    std::uint64_t inner_rows_;
    std::uint64_t count_;
    Extension& extension_;
    Column column_;
    Field field_;
    bool complex_ = false;
};

Role role_in(std::string_view ucd) {
    const std::string_view word = ucd.substr(0, ucd.find(';'));
    if (text::is_one_of(word, {"pos.eq.ra", "pos_eq_ra_main"})) {
        return Role::right_ascension;
    }
    if (text::is_one_of(word, {"pos.eq.dec", "pos_eq_dec_main"})) {
        return Role::declination;
    }
    if (text::is_one_of(word, {"pos.earth.lat"})) {
        return Role::latitude;
    }
    return text::is_one_of(word, {"pos.earth.lon"}) ? Role::longitude : Role::none;
}

/// Of several columns with a role, the main one has it, or else the first.
void assign_role(std::span<Column> columns, std::string_view ucd) {
    const Role role = role_in(ucd);
    Column& last = columns.back();
    if (role == Role::none || last.kind != Kind::number || !text::may_be_degrees(last.units)) {
        return;
    }
    const auto holder = std::ranges::find(columns, role, &Column::role);
    if (holder == columns.end()) {
        last.role = role;
    } else if (ucd.find("meta.main") != text::npos) {
        std::swap(holder->role, last.role);
    }
}

}  // namespace

Extension extension_of(const Unit& unit) {
    const std::uint64_t inner_rows = rows_within_cells(unit);
    Extension extension{.table = {.rows = inner_rows != 0 ? inner_rows : unit.rows}, .heap = unit.heap};
    Table& table = extension.table;
    if (inner_rows != 0) {
        table.notes.push_back(
            {Note::Topic::read, {}, "stored by column: each cell of its one FITS row is a column"});
    }
    for (std::size_t index = 0; index < unit.columns.size(); ++index) {
        const std::size_t before = table.columns.size();
        ColumnSplitter(unit, index, inner_rows, extension).split();
        if (table.columns.size() == before + 1) {
            assign_role(table.columns, unit.keyword("TUCD", index));
        }
    }
    if (table.columns.size() > max_columns) {
        fail("it has more than the limit of {} columns", max_columns);
    }
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        names.push_back(column.name);
    }
    text::make_names_unique(names, table.notes);
    for (std::size_t place = 0; place < names.size(); ++place) {
        table.columns[place].name = std::move(names[place]);
    }
    text::assign_roles_by_name(table.columns);
    return extension;
}

}  // namespace terascope::transport::fits
