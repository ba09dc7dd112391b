#include "transport/text/text.hpp"

#include "transport/support/error.hpp"
#include "transport/text/cells/strings.hpp"
#include "transport/text/formats/formats.hpp"

namespace terascope::transport {
namespace {

/// The file beside `stem` with this ending, in either case and perhaps gzipped; or an empty path.
std::filesystem::path sibling(const std::filesystem::path& stem, std::string ending) {
    for (int round = 0; round < 2; ++round) {
        for (const std::string& name : {stem.native() + ending, stem.native() + ending + ".gz"}) {
            if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored)) {
                return name;
            }
        }
        std::ranges::transform(ending, ending.begin(), [](char letter) { return std::toupper(letter); });
    }
    return {};
}

/// Text that would otherwise pass for one long, strange column.
void refuse_documents(std::string_view all) {
    const std::string_view start = all.substr(all.find_first_not_of(" \t\r\n"), 64);
    if (start.starts_with("version https://git-lfs")) {
        fail("it is a Git LFS pointer to the data; fetch the data with git lfs pull");
    }
    if (start.starts_with("<?xml") || start.starts_with("<!") ||
        text::is_one_of(start.substr(0, 5), {"<html"})) {
        fail("it is HTML or XML, not a table that TeraScope reads");
    }
    const std::size_t inside = start.find_first_not_of("[{ \t\r\n");
    if (inside != text::npos && start.substr(0, inside).find('{') != text::npos && start[inside] == '"') {
        fail("it is JSON, not a table that TeraScope reads");
    }
}

std::shared_ptr<const Source> read_text(const std::filesystem::path& path, const ReadOptions& options,
                                        const OpenContext& context) {
    std::filesystem::path stem = path;
    if (text::is_one_of(stem.extension().native(), {".gz"})) {
        stem.replace_extension();
    }
    const std::string ending = stem.extension();
    const std::string name = text::as_utf8(stem.replace_extension().filename().native());
    if (text::is_one_of(ending, {".names"})) {
        const std::filesystem::path data = sibling(stem, ".data");
        if (data.empty()) {
            fail("it describes {}.data, which is not beside it", name);
        }
        return read_text(data, options, context);
    }
    const text::Input input(path, options.encoding, context);
    if (text::is_arff(input.text)) {
        return text::read_arff(input, name, options, context);
    }
    if (text::is_one_of(ending, {".data", ".test", ".cases"}) && options.delimiter.empty()) {
        if (const std::filesystem::path path_of_names = sibling(stem, ".names"); !path_of_names.empty()) {
            const text::Input names(path_of_names, options.encoding, context);
            if (text::is_c45_names(names.text)) {
                return text::read_c45(names.text, input, name, options, context);
            }
        }
    }
    refuse_documents(input.text);
    return text::read_csv(input, name, options, context);
}

}  // namespace

bool is_text(std::string_view bytes) {
    // UTF-16 without a byte-order mark needs --encoding, which the reader will say.
    const bool wide = bytes.size() >= 8 && std::ranges::count(bytes.substr(0, 8), '\0') == 4 &&
                      bytes[0] != bytes[1] && (bytes[0] == bytes[2] || bytes[1] == bytes[3]);
    return text::is_gzip(bytes) || text::looks_like_text(bytes) || wide;
}

std::shared_ptr<const Catalogue> open_text(const std::filesystem::path& path, const ReadOptions& options,
                                           const OpenContext& context) {
    return catalogue_of({read_text(path, options, context)});
}

}  // namespace terascope::transport
