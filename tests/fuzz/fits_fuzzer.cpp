#include "tests/fuzz/reading.hpp"
#include "transport/fits/fits.hpp"
#include "transport/missing/declared.hpp"
#include "transport/support/error.hpp"

/// Each line up to "END" is one card of an extension's header, and the rest is its data, so that an
/// insertion does not put every later card out of step.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace transport = terascope::transport;
    std::string bytes;
    const auto pad = [&](std::size_t unit, char filler) {
        bytes.append((unit - bytes.size() % unit) % unit, filler);
    };
    const std::string lines = "SIMPLE  = T\nBITPIX  = 8\nNAXIS   = 0\nEND\n" + std::string(data, data + size);
    std::string_view rest = lines;
    for (int headers = 0; headers < 2 && !rest.empty();) {
        const std::string_view card = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), card.size() + 1));
        bytes += card;
        pad(card == "END" ? 2880 : 80, ' ');
        headers += card == "END" ? 1 : 0;
    }
    bytes += rest;
    pad(2880, '\0');
    const terascope::test::MemoryFile file(bytes);
    try {
        const auto catalogue = with_missing(transport::open_fits(file.path(), {}, {}), {"-9", "1e20", "a"});
        for (const transport::Table& table : catalogue->tables()) {
            terascope::test::read_everything(*catalogue->open(table.name, transport::BlockOrder::rows));
        }
    } catch (const transport::Error&) {
        return 0;
    }
    return 0;
}
