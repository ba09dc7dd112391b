#include "transport/fits/table_source.hpp"

#include <endian.h>

#include <bit>
#include <cmath>

#include "transport/support/error.hpp"
#include "transport/support/parallel.hpp"
#include "transport/text/cells/cell.hpp"
#include "transport/text/cells/input.hpp"
#include "transport/text/cells/strings.hpp"
#include "transport/text/columns/text_column.hpp"

namespace terascope::transport::fits {
namespace {

template <typename Bits>
Bits big_endian_at(const char* place) {
    Bits bits = 0;
    std::memcpy(&bits, place, sizeof bits);
    if constexpr (sizeof bits == 2) {
        return be16toh(bits);
    } else if constexpr (sizeof bits == 4) {
        return be32toh(bits);
    } else if constexpr (sizeof bits == 8) {
        return be64toh(bits);
    } else {
        return bits;
    }
}

template <typename Bits>
void gather_bits(const Field& field, const char* cell, std::span<Bits> out) {
    const auto flip = static_cast<Bits>(Bits{field.sign_flipped} << (8 * sizeof(Bits) - 1));
    const std::size_t stride = field.stride;
#pragma GCC unroll 4
    for (Bits& value : out) {
        value = big_endian_at<Bits>(cell) ^ flip;
        cell += stride;
    }
}

/// Each column of a block sweeps the same rows, so a block is cut to stay in the cache.
std::size_t cached_block_rows(const Extension& extension) {
    const std::size_t usual = preferred_block_rows(extension.table.rows, extension.fields.size());
    const std::size_t fitting = (std::size_t{1} << 20U) / extension.fields.front().stride;
    return std::min(usual, std::max<std::size_t>(std::bit_floor(fitting), 4096));
}

class TableSource final : public EvenSource {
public:
    TableSource(Extension extension, std::shared_ptr<const MappedFile> file, std::string file_name,
                const OpenContext& context)
        : EvenSource(extension.table, cached_block_rows(extension)),
          fields_(std::move(extension.fields)),
          heap_(extension.heap),
          file_(std::move(file)),
          file_name_(std::move(file_name)),
          threads_(context.threads),
          store_(std::make_shared<text::Store>(context.memory / 2)),
          texts_(fields_.size()) {}

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        const Field& field = fields_.at(column);
        const std::size_t rows = block_rows(block);
        if (table().columns[column].kind == Kind::category) {
            return store_->lend(std::as_bytes(scanned(column).pages[block].codes).data(), rows,
                                field.decoding);
        }
        const char* cell = field.first + first_row(block) * field.stride;
        ValuesBuffer buffer(rows, field.decoding, field.form == Field::Form::digits);
        // From narrow rows, gathering again is quicker than finding memory to keep the result in.
        if (field.form != Field::Form::digits && field.stride <= 128) {
            buffer.values.origin = Values::Origin::generated;
        }
        if (field.form == Field::Form::digits) {
            read_digits(column, block, buffer);
        } else if (field.form != Field::Form::binary) {
            read_logicals(field, cell, buffer.as<std::int8_t>());
        } else if (field.width == 8) {
            gather_bits(field, cell, buffer.as<std::uint64_t>());
        } else if (field.width == 4) {
            gather_bits(field, cell, buffer.as<std::uint32_t>());
        } else if (field.width == 2) {
            gather_bits(field, cell, buffer.as<std::uint16_t>());
        } else {
            gather_bits(field, cell, buffer.as<std::uint8_t>());
        }
        return buffer.values;
    }

    [[nodiscard]] std::shared_ptr<const Categories> categories(std::size_t column) const override {
        return scanned(column).categories;
    }

private:
    struct Texts {
        std::mutex mutex;
        std::vector<text::TextPage> pages;
        std::shared_ptr<const Categories> categories;
    };

    static void read_logicals(const Field& field, const char* cell, std::span<std::int8_t> out) {
        for (std::int8_t& value : out) {
            const int logical = *cell == 'T' ? 1 : *cell == 'F' ? 0 : -1;
            value = static_cast<std::int8_t>(field.form == Field::Form::bit ? *cell >> (7 - field.bit) & 1
                                                                            : logical);
            cell += field.stride;
        }
    }

    [[noreturn]] void refuse(std::size_t column, std::uint64_t row, std::string_view cause) const {
        fail("Cannot read {}: row {}, column {} {}.", file_name_, row + 1,
             text::excerpt(table().columns[column].name), cause);
    }

    /// Empty if it is missing.
    [[nodiscard]] std::string_view text_at(std::size_t column, std::uint64_t row) const {
        const Field& field = fields_[column];
        std::string_view cell(field.first + row * field.stride, field.width);
        if (field.form == Field::Form::heap_text) {
            const auto number = [&](std::size_t index) -> std::uint64_t {
                return field.width == 8 ? big_endian_at<std::uint32_t>(&cell[4 * index])
                                        : big_endian_at<std::uint64_t>(&cell[8 * index]);
            };
            if (number(1) > heap_.size() || number(0) > heap_.size() - number(1)) {
                refuse(column, row, "points outside the file");
            }
            cell = heap_.substr(number(1), number(0));
        }
        cell = text::trimmed(cell.substr(0, cell.find('\0')));
        return cell == field.null_text ? std::string_view() : cell;
    }

    void read_digits(std::size_t column, std::size_t block, const ValuesBuffer& buffer) const {
        const Field& field = fields_[column];
        const bool whole = field.decoding->stored == ValueType::int64;
        for (std::size_t index = 0; index < buffer.values.rows; ++index) {
            const std::string_view cell = text_at(column, first_row(block) + index);
            const bool gap = cell.empty() || text::is_one_of(cell, {"nan"});
            const auto number = gap ? text::Cell{.value = 0} : text::number_in(cell, text::Reading::point);
            if (!number || (whole && !(std::abs(number->value) <= 0x1p63 &&
                                       number->value == std::trunc(number->value)))) {
                refuse(column, first_row(block) + index, "holds " + text::excerpt(cell) + ", not a number");
            }
            buffer.gaps[index] = gap ? 1 : 0;
            if (whole) {
                buffer.as<std::int64_t>()[index] = std::abs(number->value) < 0x1p53
                                                       ? static_cast<std::int64_t>(number->value)
                                                       : static_cast<std::int64_t>(number->bits);
            } else {
                const bool implied = cell.find('.') == text::npos;
                buffer.as<double>()[index] =
                    implied ? number->value / std::pow(10.0, field.implied_decimals) : number->value;
            }
        }
    }

    const Texts& scanned(std::size_t column) const {
        Texts& texts = texts_.at(column);
        const std::scoped_lock lock(texts.mutex);
        if (texts.categories) {
            return texts;
        }
        texts.pages.resize(blocks());
        parallel_for(blocks(), threads_, [&](std::size_t block) {
            text::TextPageBuilder builder;
            for (std::size_t index = 0; index < block_rows(block); ++index) {
                const std::string_view cell = text_at(column, first_row(block) + index);
                builder.add_row(cell.empty()          ? -1
                                : text::is_utf8(cell) ? builder.code_of(cell)
                                                      : builder.code_of(text::as_utf8(cell)));
            }
            texts.pages[block] = builder.finish(*store_);
        });
        texts.categories = text::merge_pages(texts.pages, store_);
        return texts;
    }

    std::vector<Field> fields_;
    std::string_view heap_;
    std::shared_ptr<const MappedFile> file_;
    std::string file_name_;
    unsigned threads_;
    std::shared_ptr<text::Store> store_;
    mutable std::vector<Texts> texts_;
};

}  // namespace

std::shared_ptr<const Source> table_source(Extension extension, std::shared_ptr<const MappedFile> file,
                                           std::string file_name, const OpenContext& context) {
    return std::make_shared<TableSource>(std::move(extension), std::move(file), std::move(file_name),
                                         context);
}

}  // namespace terascope::transport::fits
