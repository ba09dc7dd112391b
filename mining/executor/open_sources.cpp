#include "mining/executor/open_sources.hpp"

#include <algorithm>

#include "transport/support/error.hpp"

namespace terascope::mining {

const transport::Catalogue& OpenSource::catalogue(const transport::OpenContext& context) {
    std::unique_lock lock(opening_, std::defer_lock);
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
        transport::throw_if_stopped(context.stop);
    }
    if (!catalogue_) {
        catalogue_ = transport::open_catalogue(spec_, context);
    }
    return *catalogue_;
}

netram::PagedSource& OpenSource::table(const std::string& name, transport::BlockOrder order) {
    const std::scoped_lock lock(mutex_);
    const std::pair key(name, order);
    if (!tables_.contains(key)) {
        tables_.emplace(key, std::make_unique<netram::PagedSource>(catalogue_->open(name, order), cache_));
    }
    return *tables_.at(key);
}

void OpenSource::forget_ranges() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, table] : tables_) {
        table->forget_ranges();
    }
}

std::shared_ptr<OpenSource> OpenSources::find(const transport::SourceSpec& spec, std::uint64_t version) {
    const auto found = std::ranges::find_if(recent_, [&](const auto& source) {
        return source->spec() == spec && source->files().version == version;
    });
    if (found == recent_.end()) {
        return nullptr;
    }
    recent_.splice(recent_.begin(), recent_, found);
    return recent_.front();
}

std::shared_ptr<OpenSource> OpenSources::current(transport::SourceSpec spec) {
    constexpr std::size_t sources_kept = 3;
    spec.table.clear();
    transport::SourceFiles files = transport::find_files(spec);
    const std::scoped_lock lock(mutex_);
    if (auto source = find(spec, files.version)) {
        return source;
    }
    recent_.remove_if([&](const auto& source) { return source->spec() == spec; });
    recent_.resize(std::min(recent_.size(), sources_kept - 1));
    return recent_.emplace_front(std::make_shared<OpenSource>(std::move(spec), std::move(files), cache_));
}

std::shared_ptr<OpenSource> OpenSources::at_version(transport::SourceSpec spec, std::uint64_t version) {
    spec.table.clear();
    {
        const std::scoped_lock lock(mutex_);
        if (auto source = find(spec, version)) {
            return source;
        }
    }
    auto source = current(spec);
    if (source->files().version != version) {
        transport::fail("{} changed while it was being read. Try again.", spec.locations.front());
    }
    return source;
}

void OpenSources::forget_ranges() {
    const std::scoped_lock lock(mutex_);
    for (const auto& source : recent_) {
        source->forget_ranges();
    }
}

}  // namespace terascope::mining
