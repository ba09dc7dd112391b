#include "transport/open/open.hpp"

#include <algorithm>
#include <set>

#include "transport/array/kept_values.hpp"
#include "transport/demo/demo.hpp"
#include "transport/fits/fits.hpp"
#include "transport/hdf5/hdf5.hpp"
#include "transport/missing/declared.hpp"
#include "transport/netcdf/classic.hpp"
#include "transport/support/error.hpp"
#include "transport/support/mapped_file.hpp"
#include "transport/text/text.hpp"

namespace terascope::transport {
namespace {

struct Format {
    /// `bytes` is the whole file, mapped and not empty.
    bool (*recognises)(std::string_view bytes);
    /// Its Errors give the cause alone, as in "it is cut short": the file's name is added here.
    std::shared_ptr<const Catalogue> (*open)(const std::filesystem::path&, const ReadOptions&,
                                             const OpenContext&);
};

/// The first that recognises a file opens it.
const std::vector<Format>& formats() {
    static const std::vector<Format> all{
        {is_classic_netcdf, open_classic_netcdf},
        {is_hdf5, open_hdf5},
        {is_fits, open_fits},
        {is_text, open_text},
    };
    return all;
}

const Format& format_of(const std::filesystem::path& path) {
    const MappedFile file(path);
    if (file.text().empty()) {
        fail("it is empty");
    }
    for (const Format& format : formats()) {
        if (format.recognises(file.text())) {
            return format;
        }
    }
    fail("it is not in a format that TeraScope reads");
}

std::shared_ptr<const Catalogue> open_file(const std::filesystem::path& path, const ReadOptions& options,
                                           const OpenContext& context) try {
    const Format& format = format_of(path);
    auto catalogue = format.open(path, options, context);
    // Text needs the missing spellings to tell a column's type, so it has applied them already.
    return format.open == open_text ? catalogue : with_missing(std::move(catalogue), options.missing);
} catch (const Error& error) {
    const std::string_view cause = error.what();
    fail("Cannot open {}: {}{}", path.native(), cause, cause.ends_with('.') ? "" : ".");
}

/// A .names file describes the .data file beside it, and is no table of its own.
void drop_descriptions(std::vector<std::filesystem::path>& paths) {
    const std::set<std::filesystem::path> all(paths.begin(), paths.end());
    std::erase_if(paths, [&](std::filesystem::path path) {
        return path.extension() == ".names" && all.contains(path.replace_extension(".data"));
    });
}

}  // namespace

std::shared_ptr<const Catalogue> open_catalogue(const SourceSpec& spec, const OpenContext& context) {
    std::vector<std::filesystem::path> paths = find_files(spec).paths;
    if (paths.empty()) {
        return catalogue_of({open_demo(spec.locations.front())});
    }
    KeptValues::limit_memory(context.memory);
    drop_descriptions(paths);
    if (paths.size() > 1) {
        fail("Cannot open {} with {}: one file is read at a time.", paths[0].native(), paths[1].native());
    }
    return open_file(paths.front(), spec.options, context);
}

}  // namespace terascope::transport
