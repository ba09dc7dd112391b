#include "transport/fits/headers.hpp"

#include <fitsio.h>

#include <array>
#include <memory>

#include "transport/support/error.hpp"
#include "transport/text/cells/strings.hpp"

namespace terascope::transport::fits {
namespace {

constexpr std::size_t record_bytes = 2880;
constexpr std::size_t card_bytes = 80;

[[noreturn]] void fail_cut_short() {
    fail("it is a FITS file that is cut short (truncated)");
}

void check_status(int status, std::size_t unit) {
    if (status == 0) {
        return;
    }
    fits_clear_errmsg();
    if (status == END_OF_FILE || status == READ_ERROR || status == NO_END) {
        fail_cut_short();
    }
    std::array<char, FLEN_STATUS> reason{};
    fits_get_errstatus(status, reason.data());
    fail("its FITS header number {} is damaged: {}", unit, reason.data());
}

/// cfitsio overruns a buffer where a column's name or format has no end before its card does.
void check_columns(std::string_view header, std::size_t unit) {
    for (; header.size() >= card_bytes && !header.starts_with("END     "); header.remove_prefix(card_bytes)) {
        std::string_view card = header.substr(0, card_bytes);
        text::take(card, "HIERARCH");
        card = text::trimmed(card);
        if (text::is_one_of(card.substr(0, 5), {"ttype", "tform", "tnull"})) {
            const std::string_view value = text::trimmed(card.substr(card.find('=') + 1));
            if (value.starts_with('\'') ? value.find('\'', 1) == text::npos
                                        : value.substr(0, value.find(' ')).size() > 60) {
                fail("its FITS header number {} is damaged at {}", unit, text::excerpt(card));
            }
        }
    }
}

/// cfitsio goes on with unset numbers where one of the cards that size a table is malformed.
void check_sizes(std::string_view header, std::size_t unit) {
    constexpr std::array<std::string_view, 7> names{
        "BITPIX  = ", "NAXIS   = ", "NAXIS1  = ", "NAXIS2  = ", "PCOUNT  = ", "GCOUNT  = ", "TFIELDS = "};
    if (header.size() < record_bytes) {
        fail_cut_short();
    }
    if (header.substr(0, card_bytes).find("TABLE") == text::npos || header.substr(10).starts_with("'IMAGE")) {
        return;
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string_view card = header.substr((index + 1) * card_bytes, card_bytes);
        const bool named = text::take(card, names[index]);
        card = card.substr(0, card.find('/'));
        card.remove_prefix(std::min(card.find_first_not_of(' '), card.size()));
        const std::string_view digits = text::take_digits(card);
        const std::string_view wanted = std::array{"8", "2", "", "", "", "1", ""}[index];
        if (!named || digits.empty() || digits.size() > (index == 6 ? 3 : 15) ||
            card.find_first_not_of(' ') != text::npos || (!wanted.empty() && digits != wanted)) {
            fail("its FITS header number {} is damaged: {} is absent or impossible", unit,
                 text::trimmed(names[index].substr(0, 8)));
        }
    }
}

std::string unquoted(std::string_view value) {
    if (value.size() < 2 || value.front() != '\'') {
        return text::as_utf8(value);
    }
    std::string plain;
    for (std::size_t index = 1; index + 1 < value.size(); index += value[index] == '\'' ? 2 : 1) {
        plain += value[index];
    }
    return text::as_utf8(text::trimmed(plain));
}

/// In one sweep: cfitsio's look-up of an absent keyword reads the whole header each time.
void read_keywords(fitsfile* file, Unit& unit, int& status) {
    int count = 0;
    fits_get_hdrspace(file, &count, nullptr, &status);
    for (int index = 1; index <= count && status == 0; ++index) {
        std::array<char, FLEN_CARD> name{};
        std::array<char, FLEN_CARD> value{};
        if (int malformed = 0;
            fits_read_keyn(file, index, name.data(), value.data(), nullptr, &malformed) == 0) {
            unit.keywords.try_emplace(name.data(), unquoted(value.data()));
        }
    }
}

void locate_table(const FITSfile& table, std::string_view data, Unit& unit) {
    unit.rows = table.numrows;
    unit.row_bytes = table.rowlength;
    if (unit.row_bytes != 0 && unit.rows > data.size() / unit.row_bytes) {
        fail_cut_short();
    }
    unit.data = data.substr(0, unit.rows * unit.row_bytes);
    if (static_cast<std::uint64_t>(table.heapsize) > data.size() - unit.data.size()) {
        fail_cut_short();
    }
    unit.heap = data.substr(std::min<std::uint64_t>(table.heapstart, data.size()));
    for (int index = 0; index < table.tfield; ++index) {
        const tcolumn& column = table.tableptr[index];
        unit.columns.push_back({column.tdatatype, static_cast<std::uint64_t>(column.trepeat),
                                static_cast<std::uint64_t>(column.twidth),
                                static_cast<std::uint64_t>(column.tbcol), column.tscale, column.tzero});
    }
}

}  // namespace

std::string Unit::keyword(const std::string& name) const {
    const auto found = keywords.find(name);
    return found != keywords.end() ? found->second : std::string();
}

std::string Unit::keyword(const std::string& stem, std::size_t column) const {
    return keyword(stem + std::to_string(column + 1));
}

std::vector<Unit> read_units(std::string_view file) {
    if (file.size() < record_bytes) {
        fail_cut_short();
    }
    void* bytes = const_cast<char*>(file.data());
    std::size_t size = file.size();
    fitsfile* opened = nullptr;
    int status = 0;
    fits_open_memfile(&opened, "table", READONLY, &bytes, &size, 0, nullptr, &status);
    check_status(status, 0);
    const std::unique_ptr<fitsfile, void (*)(fitsfile*)> owner(opened, [](fitsfile* handle) {
        int ignored = 0;
        fits_close_file(handle, &ignored);
    });

    std::vector<Unit> units;
    for (int type = IMAGE_HDU;; fits_movrel_hdu(opened, 1, &type, &status)) {
        Unit unit;
        LONGLONG header = 0;
        LONGLONG start = 0;
        LONGLONG end = 0;
        fits_get_hduaddrll(opened, &header, &start, &end, &status);
        read_keywords(opened, unit, status);
        check_status(status, units.size());
        // The padding of the last record is often left off.
        if (start > end || static_cast<std::size_t>(start) > size ||
            static_cast<std::size_t>(end) >= size + record_bytes) {
            fail_cut_short();
        }
        if (type != IMAGE_HDU) {
            unit.type = type == ASCII_TBL ? Unit::Type::ascii_table : Unit::Type::binary_table;
            locate_table(*opened->Fptr, file.substr(start), unit);
        }
        units.push_back(std::move(unit));
        const std::string_view next = file.substr(std::min<std::size_t>(end, size), 8);
        if (next.empty() || !std::string_view("XTENSION").starts_with(next)) {
            return units;
        }
        check_sizes(file.substr(end), units.size());
        check_columns(file.substr(end), units.size());
    }
}

}  // namespace terascope::transport::fits
