#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "transport/support/descriptor.hpp"

namespace terascope::app {

/// A program to start. No shell is involved, so every argument stays data.
struct Command {
    std::vector<std::string> arguments;              ///< The first is the program, looked up in PATH.
    std::map<std::string, std::string> environment;  ///< Added to ours.
};

/// The path of another of our programs, which lies beside this one.
[[nodiscard]] std::filesystem::path sibling_program(std::string_view name);

/// A child process in a session of its own, so that Ctrl-C reaches only us, with its output kept
/// from the terminal. The destructor ends it, and all that it started.
class Process {
public:
    /// Throws transport::Error if it cannot be started.
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const noexcept { return id_; }
    /// Its status as from waitpid, if it ends within `patience`.
    std::optional<int> wait(std::chrono::milliseconds patience);
    /// What it wrote to standard output and standard error.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

private:
    pid_t id_ = -1;
    std::optional<int> status_;
    transport::Descriptor output_;
    transport::Descriptor errors_;
};

}  // namespace terascope::app
