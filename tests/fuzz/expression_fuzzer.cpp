// Any text is a formula or gets an Error, and a filter passes just the rows where its value is true,
// whatever the ranges let it skip.
#include <cstdlib>

#include "tests/support/memory_table.cpp"
#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace transport = terascope::transport;
    static terascope::test::MemoryTable table = terascope::test::table_of_every_kind();
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    // What comes before a semicolon defines d.
    const std::size_t split = input.find(';');
    const std::array definitions{transport::Definition{"d", std::string(input.substr(0, split))}};
    const std::string_view text = input.substr(split + 1);

    std::ignore = transport::split_list(text);
    std::ignore = transport::columns_named(text, {&table.table(), 1}, definitions);
    try {
        transport::Expression expression(text, table, definitions);
        const std::vector<double> values = table.numbers(expression);
        if (is_integer(expression.column().type)) {
            std::vector<std::int64_t> integers(values.size());
            std::vector<std::uint8_t> gaps(values.size());
            expression.integers(table, {0, values.size()}, integers.data(), gaps.data());
        }
        std::vector<std::size_t> expected;
        for (std::size_t row = 0; row < values.size(); ++row) {
            if (values[row] == 1) {
                expected.push_back(row);
            }
        }
        if (table.selected(transport::Expression::filter(text, table, definitions)) != expected) {
            std::abort();
        }
    } catch (const transport::Error&) {
        return 0;
    }
    return 0;
}
