#include "transport/open/open.hpp"

#include <algorithm>
#include <atomic>

#include "transport/array/kept_values.hpp"
#include "transport/demo/demo.hpp"
#include "transport/fits/fits.hpp"
#include "transport/hdf5/hdf5.hpp"
#include "transport/joined/joined.hpp"
#include "transport/missing/declared.hpp"
#include "transport/netcdf/classic.hpp"
#include "transport/support/error.hpp"
#include "transport/support/mapped_file.hpp"
#include "transport/support/parallel.hpp"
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

struct Opened {
    OpenFile file;
    bool text = false;
};

Opened open_file(const std::filesystem::path& path, const ReadOptions& options,
                 const OpenContext& context) try {
    const Format& format = format_of(path);
    return {{path, format.open(path, options, context)}, format.open == open_text};
} catch (const Error& error) {
    const std::string_view cause = error.what();
    if (cause.starts_with("Cannot read ")) {
        throw;
    }
    fail("Cannot open {}: {}{}", path.native(), cause, cause.ends_with('.') ? "" : ".");
}

/// A few files get all threads in turn; many get a thread each.
std::vector<Opened> open_files(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                               const OpenContext& context) {
    const bool many = paths.size() >= 4 * context.threads;
    std::vector<Opened> opened(paths.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(paths.size(), many ? context.threads : 1, [&](std::size_t index) {
        throw_if_stopped(context.stop);
        const auto progress = [&](double share) {
            context.progress((static_cast<double>(done) + share) / static_cast<double>(paths.size()));
        };
        opened[index] =
            open_file(paths[index], options,
                      {many ? 1 : context.threads, context.memory / paths.size(), context.stop, progress});
        ++done;
        progress(0);
    });
    return opened;
}

}  // namespace

std::shared_ptr<const Catalogue> open_catalogue(const SourceSpec& spec, const OpenContext& context) {
    const std::vector<std::filesystem::path> paths = find_files(spec).data_paths();
    if (paths.empty()) {
        return catalogue_of({open_demo(spec.locations.front())});
    }
    KeptValues::limit_memory(context.memory);
    const std::vector<Opened> opened = open_files(paths, spec.options, context);
    std::vector<OpenFile> files(opened.size());
    std::ranges::transform(opened, files.begin(), &Opened::file);
    const auto reopen = [&](const std::string& path, const std::vector<std::string>& columns) {
        ReadOptions options = spec.options;
        options.text.insert(options.text.end(), columns.begin(), columns.end());
        return open_file(path, options, {context.threads, context.memory / paths.size(), context.stop})
            .file.catalogue;
    };
    const auto catalogue = files.size() == 1 ? files.front().catalogue : join_files(std::move(files), reopen);
    // Text needs the missing spellings to tell a column's type, so it has applied them already.
    return std::ranges::all_of(opened, &Opened::text) ? catalogue
                                                      : with_missing(catalogue, spec.options.missing);
}

}  // namespace terascope::transport
