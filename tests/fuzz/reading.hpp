#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <string>

#include "transport/missing/suspects.hpp"
#include "transport/support/descriptor.hpp"

namespace terascope::test {

/// A file in memory, with a path.
struct MemoryFile {
    explicit MemoryFile(std::string_view bytes) {
        if (::write(file.get(), bytes.data(), bytes.size()) != static_cast<ssize_t>(bytes.size())) {
            std::abort();
        }
    }
    [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file.get()); }

    transport::Descriptor file{::memfd_create("input", 0)};
};

/// Decodes every value, and aborts if the Source contradicts itself.
inline void read_everything(const transport::Source& source) {
    const transport::Table& table = source.table();
    std::uint64_t rows = 0;
    for (std::size_t block = 0; block < source.blocks(); ++block) {
        std::vector<double> numbers(source.block_rows(block));
        rows += numbers.size();
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const transport::Column& about = table.columns[column];
            const transport::Values values = source.read(column, block);
            if (values.rows != numbers.size() || table.find(about.name) != column ||
                (is_integer(about.type) && !is_integer(values.decoding->stored))) {
                std::abort();
            }
            transport::decode_doubles(values, {0, values.rows}, numbers.data());
            const auto texts = about.numeric() ? nullptr : source.categories(column);
            for (const double code : numbers) {
                if (texts && code >= 0 && texts->find(texts->text(static_cast<std::int32_t>(code))) != code) {
                    std::abort();
                }
            }
        }
    }
    if (rows != table.rows) {
        std::abort();
    }
    static_cast<void>(transport::suspect_markers(source));
}

}  // namespace terascope::test
