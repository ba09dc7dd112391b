#pragma once

#include <list>
#include <map>
#include <mutex>

#include "mining/executor/pass.hpp"
#include "netram/cache/paged_source.hpp"
#include "transport/open/open.hpp"

namespace terascope::mining {

/// One version of the files that a user named, opened once however many queries use it.
class OpenSource {
public:
    OpenSource(transport::SourceSpec spec, transport::SourceFiles files, netram::WorkingSet& cache)
        : spec_(std::move(spec)), files_(std::move(files)), cache_(cache) {}

    [[nodiscard]] const transport::SourceSpec& spec() const noexcept { return spec_; }
    [[nodiscard]] const transport::SourceFiles& files() const noexcept { return files_; }

    /// Opens the files, or waits for the thread that is doing so.
    [[nodiscard]] const transport::Catalogue& catalogue(const transport::OpenContext& context);
    /// Only after `catalogue`. Valid as long as this object.
    [[nodiscard]] netram::PagedSource& table(const std::string& name, transport::BlockOrder order);
    void forget_ranges();

private:
    transport::SourceSpec spec_;
    transport::SourceFiles files_;
    netram::WorkingSet& cache_;
    std::timed_mutex opening_;
    std::shared_ptr<const transport::Catalogue> catalogue_;
    std::mutex mutex_;
    std::map<std::pair<std::string, transport::BlockOrder>, std::unique_ptr<netram::PagedSource>> tables_;
};

/// The sources that a rank used last. Safe to use from several threads.
class OpenSources {
public:
    explicit OpenSources(const Resources& resources) : resources_(resources), cache_(resources.for_pages()) {}

    /// The files as they are now: a change since they were opened drops all that was read.
    [[nodiscard]] std::shared_ptr<OpenSource> current(transport::SourceSpec spec);
    /// The files as a query found them. Throws transport::Error if they cannot be had like that.
    [[nodiscard]] std::shared_ptr<OpenSource> at_version(transport::SourceSpec spec, std::uint64_t version);

    [[nodiscard]] transport::OpenContext context(std::stop_token stop) const {
        return {.threads = resources_.threads, .memory = resources_.memory / 4, .stop = std::move(stop)};
    }
    void forget_ranges();

private:
    std::shared_ptr<OpenSource> find(const transport::SourceSpec& spec, std::uint64_t version);

    Resources resources_;
    netram::WorkingSet cache_;
    std::mutex mutex_;
    std::list<std::shared_ptr<OpenSource>> recent_;  ///< Latest first.
};

}  // namespace terascope::mining
