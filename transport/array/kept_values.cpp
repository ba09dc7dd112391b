#include "transport/array/kept_values.hpp"

#include <sys/mman.h>
#include <sys/statvfs.h>

#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "transport/support/error.hpp"
#include "transport/support/temporary_file.hpp"

namespace terascope::transport {
namespace {

/// An unnamed temporary file, which takes at most half of the space that was free.
class SpillFile {
public:
    /// Where the bytes now are; empty if there is no room.
    std::optional<std::uint64_t> write(const Values& values) {
        const std::size_t size = values.size_bytes();
        if (!file_) {
            try {
                file_ = temporary_file();
            } catch (const Error&) {
                return std::nullopt;  // The chunk can be loaded again instead.
            }
            struct statvfs disk {};
            room_ = ::fstatvfs(file_.get(), &disk) == 0 ? disk.f_bavail * disk.f_frsize / 2 : 0;
        }
        if (end_ + size > room_) {
            return std::nullopt;
        }
        for (std::size_t done = 0; done < size;) {
            const auto written = ::pwrite(file_.get(), values.data + done, size - done, end_ + done);
            if (written <= 0) {
                return std::nullopt;
            }
            done += written;
        }
        ++held_;
        return std::exchange(end_, end_ + size);
    }

    /// Points `values` at the bytes written at `place`.
    bool map(std::uint64_t place, Values& values) const {
        if (values.size_bytes() <= (1U << 16U)) {  // Cheaper to copy than to map.
            const ValuesBuffer copy(values.rows, values.decoding);
            values = copy.values;
            return ::pread(file_.get(), copy.data.data(), copy.data.size(), place) == std::ssize(copy.data);
        }
        const std::size_t lead = place % ::sysconf(_SC_PAGESIZE);
        const std::size_t size = lead + values.size_bytes();
        void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file_.get(), place - lead);
        if (start == MAP_FAILED) {
            return false;
        }
        values.owner = std::shared_ptr<void>(start, [size](void* mapping) { ::munmap(mapping, size); });
        values.data = static_cast<const std::byte*>(start) + lead;
        return true;
    }

    /// The disk space comes back when nothing in the file is wanted any more.
    void forget_one() {
        if (--held_ == 0) {
            *this = {};
        }
    }

private:
    Descriptor file_;
    std::uint64_t end_ = 0;
    std::uint64_t room_ = 0;
    std::uint64_t held_ = 0;
};

}  // namespace

struct KeptEntry {
    std::mutex loading;
    Values values;  ///< Without an owner unless it is in memory.
    std::optional<std::list<KeptEntry*>::iterator> in_memory;
    std::optional<std::uint64_t> on_disk;
    unsigned loads = 0;

    [[nodiscard]] std::size_t cost() const {
        constexpr std::size_t bookkeeping = 128;
        return bookkeeping + (values.origin == Values::Origin::borrowed ? 0 : values.size_bytes());
    }
};

namespace {

/// What all shelves share. `mutex` guards it, the shelves and their entries.
struct KeptStore {
    static constexpr unsigned loads_before_spilling = 3;

    std::mutex mutex;
    std::list<KeptEntry*> by_last_use;
    std::uint64_t used = 0;
    std::uint64_t limit = 1U << 30U;
    SpillFile spill;

    static KeptStore& instance() {
        static auto* const store = new KeptStore;  // Outlives any static Source.
        return *store;
    }

    std::optional<Values> find(KeptEntry& entry) {
        Values values = entry.values;
        if (entry.in_memory) {
            by_last_use.splice(by_last_use.end(), by_last_use, *entry.in_memory);
            return values;
        }
        return entry.on_disk && spill.map(*entry.on_disk, values) ? std::optional(values) : std::nullopt;
    }

    void release(KeptEntry& entry) {
        used -= entry.cost();
        by_last_use.erase(*std::exchange(entry.in_memory, std::nullopt));
        entry.values.owner.reset();
    }

    void add(KeptEntry& entry, const Values& values) {
        entry.values = values;
        ++entry.loads;
        used += entry.cost();
        entry.in_memory = by_last_use.insert(by_last_use.end(), &entry);
        while (used > limit && by_last_use.front() != &entry) {
            KeptEntry& oldest = *by_last_use.front();
            if (oldest.loads >= loads_before_spilling && !oldest.on_disk && oldest.values.gaps == nullptr &&
                oldest.values.origin == Values::Origin::loaded) {
                oldest.on_disk = spill.write(oldest.values);
            }
            release(oldest);
        }
    }
};

}  // namespace

struct KeptValues::Shelf : std::unordered_map<std::uint64_t, KeptEntry> {};

KeptValues::KeptValues() : shelf_(std::make_unique<Shelf>()) {}

KeptValues::~KeptValues() {
    KeptStore& store = KeptStore::instance();
    const std::scoped_lock lock(store.mutex);
    for (auto& [key, entry] : *shelf_) {
        if (entry.in_memory) {
            store.release(entry);
        }
        if (entry.on_disk) {
            store.spill.forget_one();
        }
    }
}

Values KeptValues::get(std::uint64_t key, const std::function<Values()>& load) const {
    KeptStore& store = KeptStore::instance();
    std::unique_lock lock(store.mutex);
    KeptEntry& entry = (*shelf_)[key];
    if (auto values = store.find(entry)) {
        return *values;
    }
    lock.unlock();
    const std::scoped_lock loading(entry.loading);
    lock.lock();
    if (auto values = store.find(entry)) {
        return *values;
    }
    lock.unlock();
    Values values = load();
    lock.lock();
    store.add(entry, values);
    return values;
}

void KeptValues::limit_memory(std::uint64_t bytes) {
    KeptStore& store = KeptStore::instance();
    const std::scoped_lock lock(store.mutex);
    store.limit = bytes;
}

}  // namespace terascope::transport
