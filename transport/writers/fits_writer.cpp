#include <fitsio.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "transport/support/error.hpp"
#include "transport/writers/fixed_width.hpp"
#include "transport/writers/table_writer.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t max_fits_columns = 999;
constexpr std::uint64_t fits_record = 2880;

std::uint64_t in_whole_records(std::uint64_t bytes) {
    return (bytes + fits_record - 1) / fits_record * fits_record;
}

/// A header holds printable ASCII, 68 characters to a value, where a quote counts twice.
std::string header_text(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '_');
    constexpr std::ptrdiff_t leaving_room_for_a_number = 64;
    text.resize(std::min<std::size_t>(text.size(), leaving_room_for_a_number));
    while (std::ssize(text) + std::ranges::count(text, '\'') > leaving_room_for_a_number) {
        text.pop_back();
    }
    return text;
}

bool is_fits_logical(const FixedWidth& layout) {
    return layout.field->column.kind == Kind::logical && layout.bytes == 1;
}

/// FITS has unsigned bytes and signed words. It stores the others with the top bit turned over.
bool is_offset(const FixedWidth& layout) {
    return layout.field->column.numeric() &&
           (layout.type == ValueType::int8 || layout.type == ValueType::uint16 ||
            layout.type == ValueType::uint32 || layout.type == ValueType::uint64);
}

/// Readers disagree on whether TNULL is tested before or after TZERO, so a column with gaps takes a
/// wider type that needs no TZERO, where there is one.
FixedWidth fits_layout(const Field& field) {
    const FixedWidth own(field);
    if (!own.marker || !is_offset(own) || is_fits_logical(own) || own.type == ValueType::uint64) {
        return own;
    }
    return {field, own.type == ValueType::uint32 ? ValueType::int64 : ValueType::int32};
}

std::string form_of(const FixedWidth& layout) {
    if (layout.field->categories) {
        return fmt::format("{}A", layout.bytes);
    }
    // cfitsio's letters, in the order of ValueType. It adds the TZERO that S, U, V and W need.
    return is_fits_logical(layout) ? "L" : std::string(1, "SBIUJVKWED"[static_cast<int>(layout.type)]);
}

template <typename Bits>
void scatter_numbers(const char* in, std::size_t count, bool offset, char* out, std::size_t stride) {
    const auto top_bit = static_cast<Bits>(offset ? Bits{1} << (8 * sizeof(Bits) - 1) : 0);
    for (std::size_t row = 0; row < count; ++row) {
        Bits bits = 0;
        std::memcpy(&bits, in + row * sizeof bits, sizeof bits);
        bits = static_cast<Bits>(__builtin_bswap64(bits ^ top_bit) >> (64 - 8 * sizeof bits));
        std::memcpy(out + row * stride, &bits, sizeof bits);
    }
}

/// Spreads packed cells out over rows, in FITS's own form.
void scatter(const FixedWidth& layout, const char* in, std::size_t count, char* out, std::size_t stride) {
    if (layout.field->categories) {
        for (std::size_t row = 0; row < count; ++row) {
            std::memcpy(out + row * stride, in + row * layout.bytes, layout.bytes);
        }
    } else if (is_fits_logical(layout)) {
        for (std::size_t row = 0; row < count; ++row) {
            const bool missing = layout.marker && in[row] == static_cast<char>(*layout.marker);
            out[row * stride] = missing ? '\0' : "FT"[in[row] != 0 ? 1 : 0];
        }
    } else {
        const std::array by_size{scatter_numbers<std::uint8_t>, scatter_numbers<std::uint16_t>,
                                 scatter_numbers<std::uint32_t>, scatter_numbers<std::uint64_t>};
        by_size.at(std::countr_zero(layout.bytes))(in, count, is_offset(layout), out, stride);
    }
}

/// cfitsio makes the headers in memory. The rows are written in their places, from all threads.
class FitsWriter final : public TableWriter {
public:
    FitsWriter(OutputFile& output, TablePlan table) : TableWriter(output, std::move(table)) {
        std::ranges::transform(plan().fields, std::back_inserter(layouts_), fits_layout);
        if (layouts_.size() > max_fits_columns) {
            give_up(fmt::format("a FITS table holds {} columns at most, not {}", max_fits_columns,
                                layouts_.size()));
        }
        for (const FixedWidth& layout : layouts_) {
            row_bytes_ += layout.bytes;
        }
        const std::string start = headers();
        data_start_ = start.size();
        reserve(data_start_ + in_whole_records(plan().rows * row_bytes_));
        write_at(0, start);
    }

private:
    // As is cfitsio's way, each call does nothing once the status is set.
    static std::string current_header(fitsfile* file, int& status) {
        char* cards = nullptr;
        int count = 0;
        fits_hdr2str(file, 0, nullptr, 0, &cards, &count, &status);
        std::string header = cards != nullptr ? cards : "";
        std::free(cards);
        header.resize(in_whole_records(header.size()), ' ');
        return header;
    }

    void describe(fitsfile* file, int number, std::string name, int& status) const {
        const FixedWidth& layout = layouts_[number - 1];
        const Column& column = layout.field->column;
        const auto key = [&](const char* stem) { return stem + std::to_string(number); };
        fits_insert_col(file, number, name.data(), form_of(layout).data(), &status);
        for (const auto& [stem, text] :
             {std::pair("TUNIT", column.units), {"TCOMM", column.description}, {"TCAL", column.calendar}}) {
            if (!text.empty()) {
                fits_write_key_str(file, key(stem).c_str(), header_text(text).c_str(), nullptr, &status);
            }
        }
        if (layout.marker && !is_fits_logical(layout)) {
            const std::uint64_t stored = *layout.marker - (is_offset(layout) ? std::uint64_t{1} << 63U : 0);
            fits_write_key_lng(file, key("TNULL").c_str(), static_cast<LONGLONG>(stored), nullptr, &status);
        }
    }

    [[nodiscard]] std::string headers() const {
        int status = 0;
        fitsfile* file = nullptr;
        if (fits_create_file(&file, "mem://", &status) != 0) {
            give_up("cfitsio could not start a file");
        }
        fits_create_img(file, BYTE_IMG, 0, nullptr, &status);
        std::string text = current_header(file, status);
        fits_create_tbl(file, BINARY_TBL, 0, 0, nullptr, nullptr, nullptr, "TERASNAP", &status);
        fits_write_key_str(file, "CREATOR", "TeraSnap 1", nullptr, &status);
        int number = 0;
        for (const std::string& name : stored_names(plan().fields, header_text)) {
            describe(file, ++number, name, status);
        }
        // The file in memory has no rows, and must not be closed as though it had.
        fits_modify_key_lng(file, "NAXIS2", static_cast<LONGLONG>(plan().rows), "&", &status);
        text += current_header(file, status);
        int closing = 0;
        fits_modify_key_lng(file, "NAXIS2", 0, "&", &closing);
        fits_close_file(file, &closing);
        if (status != 0) {
            std::array<char, FLEN_STATUS> cause{};
            fits_get_errstatus(status, cause.data());
            give_up(cause.data());
        }
        return text;
    }

    [[nodiscard]] std::string put(const Batch& batch, std::uint64_t first_row) const override {
        std::string packed;
        std::string rows;
        for (std::size_t first = 0, count = 0; first < batch.rows; first += count) {
            count = std::min(rows_to_pack(row_bytes_), batch.rows - first);
            rows.resize(count * row_bytes_);
            char* out = rows.data();
            for (std::size_t column = 0; column < layouts_.size(); ++column) {
                const FixedWidth& layout = layouts_[column];
                packed.resize(count * layout.bytes);
                layout.pack(batch.columns[column], first, count, packed.data());
                scatter(layout, packed.data(), count, out, row_bytes_);
                out += layout.bytes;
            }
            write_at(data_start_ + (first_row + first) * row_bytes_, rows);
        }
        return {};
    }

    std::vector<FixedWidth> layouts_;
    std::size_t row_bytes_ = 0;
    std::uint64_t data_start_ = 0;
};

}  // namespace

std::unique_ptr<TableWriter> fits_writer(OutputFile& output, TablePlan plan) {
    return std::make_unique<FitsWriter>(output, std::move(plan));
}

}  // namespace terascope::transport
