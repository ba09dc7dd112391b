#include "transport/hdf5/library.hpp"

#include <algorithm>
#include <vector>

#include "transport/support/error.hpp"
#include "transport/support/library_lock.hpp"

namespace terascope::transport {
namespace {

constexpr std::size_t most_open_files = 32;

/// Least recently used first. Guarded by the library's lock.
std::vector<const Hdf5File*>& open_hdf5_files() {
    static auto* const files = new std::vector<const Hdf5File*>;  // Outlives any static Source.
    return *files;
}

}  // namespace

std::unique_lock<std::recursive_mutex> enter_hdf5() {
    auto lock = lock_hdf5();
    thread_local bool silenced = false;
    if (!std::exchange(silenced, true)) {
        H5dont_atexit();  // After a damaged file, the library's clean-up complains on standard error.
        H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    }
    return lock;
}

void fail_in_hdf5() {
    std::string cause;
    const auto keep_innermost = [](unsigned /*depth*/, const H5E_error2_t* error, void* kept) {
        *static_cast<std::string*>(kept) = error->desc != nullptr ? error->desc : "";
        return herr_t{0};
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep_innermost, &cause);
    H5Eclear2(H5E_DEFAULT);
    if (cause.starts_with("truncated file")) {
        fail("it is truncated: it is shorter than its HDF5 header says");
    }
    if (cause.starts_with("file is already open for write")) {
        fail("a program is writing it, or did not close it (h5clear -s clears the mark)");
    }
    std::erase(cause, '\n');
    fail("it is damaged or truncated (HDF5: {})", cause);
}

Hdf5Handle::Hdf5Handle(hid_t id)
    : id_(new hid_t(hdf5_checked(id)), [](const hid_t* held) {
          const auto lock = enter_hdf5();
          H5Idec_ref(*held);
          delete held;
      }) {}

Hdf5File::Hdf5File(const std::filesystem::path& path)
    : path_(path), mapping_(std::make_shared<MappedFile>(path)) {
    const auto lock = enter_hdf5();
    // The library would answer from what it remembers of the file, which may have been rewritten.
    for (const Hdf5File* other : std::vector(open_hdf5_files())) {
        if (other->path_ == path_) {
            other->close();
        }
    }
    open();
    hsize_t size = 0;
    H5Pget_userblock(Hdf5Handle(H5Fget_create_plist(file_)), &size);
    user_block_ = size;
    open_hdf5_files().push_back(this);
}

Hdf5File::~Hdf5File() {
    const auto lock = enter_hdf5();
    close();
}

void Hdf5File::open() const {
    if (open_hdf5_files().size() >= most_open_files) {
        open_hdf5_files().front()->close();
    }
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);  // A reader must not keep the file's owner from writing.
    file_ = Hdf5Handle(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access));
}

void Hdf5File::close() const {
    std::erase(open_hdf5_files(), this);
    objects_.clear();
    file_ = {};
}

Hdf5Handle Hdf5File::object(const std::string& path) const {
    if (file_ < 0) {
        open();
    }
    std::erase(open_hdf5_files(), this);
    open_hdf5_files().push_back(this);
    if (const auto found = objects_.find(path); found != objects_.end()) {
        return found->second;
    }
    const Hdf5Handle access(H5Pcreate(H5P_LINK_ACCESS));
    H5Pset_elink_cb(
        access,
        [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) { return -1; },
        nullptr);
    return objects_.emplace(path, H5Oopen(file_, path.c_str(), access)).first->second;
}

}  // namespace terascope::transport
