#include "mining/summary/registry.hpp"

#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

const auto& entry_named(const auto& entries, const std::string& name) {
    const auto found = entries.find(name);
    if (found == entries.end()) {
        transport::fail(R"(This back end has no algorithm "{}".)", name);
    }
    return found->second;
}

}  // namespace

Registry::Driver Registry::algorithm(const std::string& name) const {
    return entry_named(drivers_, name);
}

const Registry::SummaryKind& Registry::summary(const std::string& name) const {
    return entry_named(summaries_, name);
}

}  // namespace terascope::mining
