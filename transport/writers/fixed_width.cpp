#include "transport/writers/fixed_width.hpp"

#include <bit>
#include <unordered_set>

#include "transport/support/error.hpp"

namespace terascope::transport {

static_assert(std::endian::native == std::endian::little,
              "An integer is narrowed by taking its first bytes.");

FixedWidth::FixedWidth(const Field& source, ValueType stored) : field(&source), type(stored) {
    if (source.extent.gaps && !source.categories) {
        int steps = type == source.column.type ? std::countr_one(source.extent.edge_values) : 0;
        if (steps == 64) {
            if (is_wide_integer(type)) {
                fail("No 64-bit value is free to mark where {} is missing. Write CSV instead.",
                     source.column.name);
            }
            type = size_of(type) < sizeof(std::int32_t) ? ValueType::int32 : ValueType::int64;
            steps = 0;
        }
        visit_type(type, [&](auto zero) {
            using Limits = std::numeric_limits<decltype(zero)>;
            if constexpr (Limits::is_integer) {
                marker = static_cast<std::int64_t>(Limits::is_signed ? Limits::min() + steps
                                                                     : Limits::max() - steps);
            }
        });
    }
    bytes = source.categories ? source.extent.text_bytes : size_of(type);
}

void FixedWidth::pack(const Cells& cells, std::size_t first, std::size_t count, char* out) const {
    if (field->categories) {
        std::memset(out, 0, count * bytes);
        for (std::size_t row = 0; row < count; ++row) {
            field->label(cells, first + row).copy(out + row * bytes, bytes);
        }
        return;
    }
    if (type == field->column.type) {
        std::memcpy(out, cells.bytes.data() + first * bytes, count * bytes);
    } else {
        visit_type(field->column.type, [&](auto zero) {
            for (std::size_t row = 0; row < count; ++row) {
                const auto value = static_cast<std::int64_t>(+cells.at<decltype(zero)>(first + row));
                std::memcpy(out + row * bytes, &value, bytes);
            }
        });
    }
    for (std::size_t row = 0; marker && row < count; ++row) {
        if (cells.gap(first + row)) {
            std::memcpy(out + row * bytes, &*marker, bytes);
        }
    }
}

std::vector<std::string> stored_names(std::span<const Field> fields, std::string (*allowed)(std::string)) {
    std::unordered_set<std::string> taken;
    for (const Field& field : fields) {
        taken.insert(field.column.name);
    }
    std::vector<std::string> names;
    for (const Field& field : fields) {
        const std::string stem = allowed(field.column.name);
        std::string name = stem;
        for (int copy = 2; stem != field.column.name && !taken.insert(name).second; ++copy) {
            name = fmt::format("{}_{}", stem, copy);
        }
        names.push_back(name);
    }
    return names;
}

}  // namespace terascope::transport
