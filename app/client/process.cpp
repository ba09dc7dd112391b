#include "app/client/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "transport/support/error.hpp"
#include "transport/support/mapped_file.hpp"

namespace terascope::app {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!added.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
            entries.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : added) {
        entries.push_back(fmt::format("{}={}", name, value));
    }
    return entries;
}

}  // namespace

std::filesystem::path sibling_program(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

Process::Process(const Command& command)
    : output_(::memfd_create("output", MFD_CLOEXEC)), errors_(::memfd_create("errors", MFD_CLOEXEC)) {
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environment_with(command.environment);

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&files, output_.get(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, errors_.get(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int failure = ::posix_spawnp(&id_, arguments.at(0).c_str(), &files, &attributes,
                                       pointers_to(arguments).data(), pointers_to(environment).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (failure != 0) {
        transport::fail("Cannot start {}: {}.", arguments[0], std::strerror(failure));
    }
}

Process::~Process() {
    for (const int signal : {SIGTERM, SIGKILL}) {
        if (!status_) {
            ::kill(-id_, signal);
            wait(std::chrono::seconds(3));
        }
    }
}

std::optional<int> Process::wait(std::chrono::milliseconds patience) {
    const auto start = std::chrono::steady_clock::now();
    while (!status_) {
        const auto waited = std::chrono::steady_clock::now() - start;
        if (int status = 0; ::waitpid(id_, &status, WNOHANG) != 0) {
            status_ = status;
        } else if (waited >= patience) {
            break;
        } else {
            std::this_thread::sleep_for(std::chrono::microseconds(200) +
                                        std::min(waited / 16, decltype(waited)(10'000'000)));
        }
    }
    return status_;
}

std::string Process::output() const {
    return std::string(transport::MappedFile(output_).text());
}

std::string Process::errors() const {
    return std::string(transport::MappedFile(errors_).text());
}

}  // namespace terascope::app
