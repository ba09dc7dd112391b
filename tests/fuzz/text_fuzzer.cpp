#include "tests/fuzz/reading.hpp"
#include "transport/support/error.hpp"
#include "transport/text/formats/formats.hpp"

/// The first byte chooses the options. A form feed parts C4.5's names from its data.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace transport = terascope::transport;
    if (size == 0) {
        return 0;
    }
    const auto option = [&](unsigned bit, const char* value) {
        return (*data >> bit & 1U) != 0 ? value : "";
    };
    const transport::ReadOptions options{.missing = {option(0, "-9")},
                                         .delimiter = option(1, "space"),
                                         .decimal = option(2, ","),
                                         .header = std::string(option(3, "none")) + option(4, "2"),
                                         .date_order = option(6, "mdy"),
                                         .encoding = option(7, "latin1")};
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    const std::string_view names = bytes.substr(0, bytes.find('\f') + 1);
    const terascope::test::MemoryFile file(bytes.substr(names.size()));
    try {
        const transport::text::Input input(file.path(), options.encoding, {});
        if (transport::text::is_c45_names(names.substr(0, names.size() - 1))) {
            terascope::test::read_everything(
                *read_c45(names.substr(0, names.size() - 1), input, "t", options, {}));
        } else {
            const auto read =
                transport::text::is_arff(input.text) ? transport::text::read_arff : transport::text::read_csv;
            terascope::test::read_everything(*read(input, "t", options, {}));
        }
    } catch (const transport::Error&) {
        return 0;
    }
    return 0;
}
