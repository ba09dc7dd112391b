#pragma once

#include <string>
#include <vector>

#include "app/client/back_end.hpp"
#include "tests/support/files.hpp"
#include "transport/support/encoding.hpp"

namespace terascope::test {

/// Options for a real back end, from the build folder.
[[nodiscard]] inline app::LaunchOptions launch(unsigned ranks = 1, unsigned threads = 2,
                                               std::uint64_t memory = 0) {
    return {ranks, threads, memory, program_path("terascope-backend")};
}

[[nodiscard]] inline mining::Scope scope_of(const std::string& location) {
    return {.source = {.locations = {location}}};
}

template <typename Result>
[[nodiscard]] Result answer(app::BackEnd& back_end, const mining::Query& query) {
    return transport::decode<Result>(back_end.run(query).result);
}

struct Outcome {
    int status = -1;  ///< The exit status; -1 if a signal ended it.
    std::string output;
    std::string errors;
};

/// Runs the `terascope` program to its end.
[[nodiscard]] Outcome run_terascope(std::vector<std::string> arguments);

}  // namespace terascope::test
