#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <set>

#include "transport/open/open.hpp"
#include "transport/support/error.hpp"
#include "transport/support/hash.hpp"

namespace terascope::transport {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// Tells the data in a folder from the notes, scripts and checksums beside it.
bool named_as_data(const std::filesystem::path& path) {
    static constexpr auto endings =
        std::to_array<const char*>({".nc", ".nc3", ".nc4", ".cdf", ".netcdf", ".h5", ".hdf", ".hdf5", ".he5",
                                    ".fits", ".fit", ".fts", ".csv", ".tsv", ".arff", ".data"});
    const std::string ending = (path.extension() == ".gz" ? path.stem() : path).extension();
    return std::ranges::any_of(endings,
                               [&](const char* known) { return ::strcasecmp(known, ending.c_str()) == 0; });
}

/// Numbers in names count by value: 2 comes before 10.
Paths in_natural_order(Paths paths) {
    std::ranges::sort(paths, [](const auto& left, const auto& right) {
        return ::strverscmp(left.c_str(), right.c_str()) < 0;
    });
    return paths;
}

/// The data files of a folder; failing that, those of the folders below; failing that, all its files.
Paths files_in(const std::filesystem::path& folder, bool data_only) {
    Paths data;
    Paths others;
    Paths folders;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().filename().native().starts_with('.')) {
            continue;
        }
        if (!entry.is_directory()) {
            (named_as_data(entry.path()) ? data : others).push_back(entry.path());
        } else if (!entry.is_symlink()) {
            folders.push_back(entry.path());
        }
    }
    if (data.empty()) {
        for (const auto& below : folders) {
            std::ranges::move(files_in(below, true), std::back_inserter(data));
        }
    }
    return in_natural_order(data.empty() && !data_only ? others : data);
}

Paths matches_of(const std::string& location) {
    std::error_code ignored;
    if (location.find_first_of("*?[{") == std::string::npos || std::filesystem::exists(location, ignored)) {
        return {location};
    }
    glob_t found{};
    ::glob(location.c_str(), GLOB_NOSORT | GLOB_BRACE | GLOB_TILDE, nullptr, &found);
    Paths paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    if (paths.empty()) {
        fail("Cannot open {}: no file matches.", location);
    }
    return in_natural_order(std::move(paths));
}

Paths expand(const std::string& location) try {
    Paths paths;
    for (const auto& match : matches_of(location)) {
        std::ranges::move(std::filesystem::is_directory(match) ? files_in(match, false) : Paths{match},
                          std::back_inserter(paths));
    }
    if (paths.empty()) {
        fail("Cannot open {}: the folder holds no files.", location);
    }
    return paths;
} catch (const std::filesystem::filesystem_error& error) {
    fail("Cannot open {}: {}.", error.path1().native(), error.code().message());
}

/// Lists each file once, by whatever names it is reached.
class FileList {
public:
    void add(const std::filesystem::path& path) {
        struct stat status {};
        if (::stat(path.c_str(), &status) != 0) {
            fail("Cannot open {}: {}.", path.native(),
                 errno == ENOENT ? "there is no such file" : std::strerror(errno));
        }
        if (!seen_.emplace(status.st_dev, status.st_ino).second) {
            return;
        }
        files_.paths.push_back(path);
        for (const std::int64_t fact : {static_cast<std::int64_t>(status.st_ino), status.st_size,
                                        status.st_mtim.tv_sec, status.st_mtim.tv_nsec}) {
            files_.version = seeded_hash(files_.version, fact);
        }
    }

    [[nodiscard]] SourceFiles take() { return std::move(files_); }

private:
    SourceFiles files_;
    std::set<std::pair<dev_t, ino_t>> seen_;
};

}  // namespace

Paths SourceFiles::data_paths() const {
    const std::set<std::filesystem::path> all(paths.begin(), paths.end());
    Paths data = paths;
    std::erase_if(data, [&](std::filesystem::path path) {
        return path.extension() == ".names" && all.contains(path.replace_extension(".data"));
    });
    return data;
}

SourceFiles find_files(const SourceSpec& spec) {
    if (spec.locations.empty()) {
        fail("No source was named.");
    }
    if (spec.locations.size() == 1 && spec.locations.front().starts_with(demo_location)) {
        return {};
    }
    FileList list;
    for (const std::string& location : spec.locations) {
        for (std::filesystem::path& path : expand(location)) {
            list.add(path);
            if (path.extension() == ".data" || path.extension() == ".names") {
                path.replace_extension(path.extension() == ".data" ? ".names" : ".data");
                if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
                    list.add(path);
                }
            }
        }
    }
    return list.take();
}

}  // namespace terascope::transport
