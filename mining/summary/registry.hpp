#pragma once

#include <functional>
#include <map>
#include <memory>

#include "mining/query/query.hpp"
#include "mining/summary/summary.hpp"

namespace terascope::mining {

class QueryContext;

/// The algorithms that a back end knows, and the Summaries that their passes use.
class Registry {
public:
    /// Runs a Query's passes, and returns its encoded result.
    using Driver = std::string (*)(const Query&, QueryContext&);

    struct SummaryKind {
        Release releases;
        std::unique_ptr<Summary> (*make)(const std::string& settings, const Inputs& inputs);
    };

    void add_algorithm(std::string_view name, Driver driver) { drivers_.emplace(name, driver); }

    template <typename Kind>
    void add_summary() {
        const auto make = [](const std::string& settings, const Inputs& inputs) -> std::unique_ptr<Summary> {
            return std::make_unique<Kind>(transport::decode<typename Kind::Settings>(settings), inputs);
        };
        summaries_.emplace(Kind::name, SummaryKind{Kind::releases, make});
    }

    /// These throw transport::Error for an unknown name.
    [[nodiscard]] Driver algorithm(const std::string& name) const;
    [[nodiscard]] const SummaryKind& summary(const std::string& name) const;

private:
    std::map<std::string, Driver> drivers_;
    std::map<std::string, SummaryKind> summaries_;
};

}  // namespace terascope::mining
