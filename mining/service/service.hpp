#pragma once

#include <string>

#include "mining/executor/pass.hpp"
#include "mining/summary/registry.hpp"

namespace terascope::mining {

/// Every algorithm that ships with TeraScope.
[[nodiscard]] Registry built_in_algorithms();

/// The life of one rank of the back end. Rank 0 connects to the client's socket and answers its
/// queries; the job ends when that channel closes. A zero in `resources` stands for this rank's
/// share of the machine.
void run_back_end(const std::string& socket_name, Resources resources, const Registry& registry);

}  // namespace terascope::mining
