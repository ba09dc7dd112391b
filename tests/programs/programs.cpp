#include "tests/programs/programs.hpp"

#include <sys/wait.h>

#include "app/client/process.hpp"

namespace terascope::test {

Outcome run_terascope(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program_path("terascope"));
    app::Process program({.arguments = std::move(arguments)});
    const std::optional<int> status = program.wait(std::chrono::minutes(4));
    return {status && WIFEXITED(*status) ? WEXITSTATUS(*status) : -1, program.output(), program.errors()};
}

}  // namespace terascope::test
