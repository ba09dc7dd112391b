#include "transport/netcdf/classic.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "transport/netcdf/conventions.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

constexpr std::uint64_t padded_to_four(std::uint64_t bytes) {
    return divide_up(bytes, 4) * 4;
}

struct ClassicType {
    ValueType type = ValueType::uint8;
    bool characters = false;
};

/// Takes the big-endian items of a header in turn. No count is believed beyond the bytes that are left.
class HeaderCursor {
public:
    explicit HeaderCursor(std::string_view file) : rest_(file), version_(bytes(4)[3]) {}

    std::uint64_t count() { return integer(version_ == 5 ? 8 : 4); }
    std::uint64_t offset() { return integer(version_ == 1 ? 4 : 8); }
    std::string name() { return readable(bytes(count())); }

    /// The number of records; empty if the writer was streaming and did not know.
    std::optional<std::uint64_t> records() {
        const std::uint64_t records = count();
        return records == (version_ == 5 ? ~std::uint64_t{0} : 0xffffffffU) ? std::nullopt
                                                                            : std::optional(records);
    }

    std::uint64_t list_length(std::uint64_t tag) {
        const std::uint64_t found = integer(4);
        const std::uint64_t length = count();
        if (found != tag && (found != 0 || length != 0)) {
            fail("its NetCDF header is damaged");
        }
        return length;
    }

    ClassicType type() {
        using enum ValueType;
        static constexpr std::array types{int8,  uint8,  int16,  int32, float32, float64,
                                          uint8, uint16, uint32, int64, uint64};
        const std::uint64_t code = integer(4);
        if (code == 0 || code > types.size()) {
            fail("its NetCDF header is damaged: there is no type {}", code);
        }
        return {types[code - 1], code == 2};
    }

    Attributes attributes() {
        Attributes all;
        for (std::uint64_t left = list_length(12); left != 0; --left) {
            Attribute& attribute = all[name()];
            const ClassicType stored = type();
            const std::string_view values = bytes(cells_in({count(), size_of(stored.type)}));
            attribute.type = stored.type;
            if (stored.characters) {
                attribute.text = values;
                continue;
            }
            visit_type(stored.type, [&](auto number) {
                for (std::size_t at = 0; at < values.size(); at += sizeof number) {
                    const std::uint64_t bits = big_endian(values.substr(at, sizeof number));
                    std::memcpy(&number, &bits, sizeof number);
                    attribute.numbers.push_back(static_cast<long double>(number));
                }
            });
        }
        return all;
    }

private:
    static_assert(std::endian::native == std::endian::little);

    static std::uint64_t big_endian(std::string_view bytes) {
        std::uint64_t value = 0;
        for (const char byte : bytes) {
            value = value << 8U | static_cast<std::uint8_t>(byte);
        }
        return value;
    }

    std::uint64_t integer(std::size_t size) { return big_endian(bytes(size)); }

    std::string_view bytes(std::uint64_t size) {
        if (size > rest_.size()) {
            fail("it is truncated or damaged: it ends within its NetCDF header");
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(std::min(padded_to_four(size), rest_.size()));
        return taken;
    }

    std::string_view rest_;
    char version_;
};

/// Reads a header, and points each variable at its bytes.
class ClassicReader {
public:
    explicit ClassicReader(const std::filesystem::path& path)
        : file_(std::make_shared<MappedFile>(path)), header_(file_->text()) {}

    StoredFile read() && {
        const std::optional<std::uint64_t> records = header_.records();
        for (std::uint64_t left = header_.list_length(10); left != 0; --left) {
            const std::size_t added = stored_.grids.add_dimension({header_.name(), header_.count()});
            if (stored_.grids.dimensions[added].size == 0 && !record_dimension_) {
                record_dimension_ = added;
                stored_.grids.dimensions[added].unlimited = true;
            }
        }
        stored_.grids.title = header_.attributes().text("title");
        for (std::uint64_t left = header_.list_length(11); left != 0; --left) {
            read_variable();
        }
        const std::uint64_t record_size = measure_records(records);
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            Variable& variable = stored_.variables[index];
            const Shape shape = stored_.grids.shape_of(variable.axes);
            const std::size_t size = size_of(variable.decoding.stored);
            Shape strides = strides_of(shape, size);
            if (in_records(variable)) {
                strides.front() = record_size;
            }
            variable.field =
                number_field(mapped_array(file_, starts_[index], shape, strides, size), 0, variable.decoding);
        }
        return std::move(stored_);
    }

private:
    [[nodiscard]] bool in_records(const Variable& variable) const {
        return !variable.axes.empty() && variable.axes.front() == record_dimension_;
    }

    void read_variable() {
        Variable& variable = stored_.variables.emplace_back();
        variable.column.name = header_.name();
        for (std::uint64_t left = header_.count(); left != 0; --left) {
            variable.axes.push_back(header_.count());
            if (variable.axes.back() >= stored_.grids.dimensions.size() || variable.axes.size() > max_rank) {
                fail("its NetCDF header is damaged: a variable has a dimension that is not defined");
            }
        }
        variable.attributes = header_.attributes();
        const ClassicType stored = header_.type();
        variable.column.type = stored.type;
        variable.characters = stored.characters;
        variable.decoding = {.stored = stored.type, .swapped = size_of(stored.type) > 1};
        header_.count();  // The variable's size, which is wrong above 4 GiB.
        starts_.push_back(header_.offset());
    }

    /// Sets the length of the record dimension, and returns the bytes in one record.
    std::uint64_t measure_records(std::optional<std::uint64_t> records) {
        const std::uint64_t file_size = file_->bytes().size();
        std::uint64_t first = file_size;
        std::uint64_t padded = 0;
        Shape sizes;
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            if (const Variable& variable = stored_.variables[index]; in_records(variable)) {
                Shape shape = stored_.grids.shape_of(variable.axes);
                shape.front() = size_of(variable.decoding.stored);
                padded += padded_to_four(sizes.emplace_back(std::min(cells_in(shape), max_cells)));
                first = std::min(first, starts_[index]);
            }
        }
        const std::uint64_t record_size =
            sizes.size() == 1 ? sizes.front() : padded;  // Alone, it is not padded.
        if (record_size != 0) {
            stored_.grids.dimensions[*record_dimension_].size =
                records.value_or((file_size - first) / record_size);
        }
        return record_size;
    }

    static constexpr std::size_t max_rank = 64;

    std::shared_ptr<const MappedFile> file_;
    HeaderCursor header_;
    StoredFile stored_;
    Shape starts_;
    std::optional<std::size_t> record_dimension_;
};

}  // namespace

bool is_classic_netcdf(std::string_view bytes) {
    return bytes.starts_with("CDF\1") || bytes.starts_with("CDF\2") || bytes.starts_with("CDF\5");
}

std::shared_ptr<const Catalogue> open_classic_netcdf(const std::filesystem::path& path,
                                                     const ReadOptions& /*options*/,
                                                     const OpenContext& /*context*/) {
    return apply_conventions(ClassicReader(path).read());
}

}  // namespace terascope::transport
