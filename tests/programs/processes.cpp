#include "tests/programs/processes.hpp"

#include <ctime>
#include <fstream>
#include <thread>

#include "tests/support/files.hpp"

namespace terascope::test {

std::vector<pid_t> descendants_of(pid_t ancestor) {
    std::vector<pid_t> found{ancestor};
    for (std::size_t next = 0; next < found.size(); ++next) {
        std::error_code gone;
        for (const auto& task :
             std::filesystem::directory_iterator("/proc/" + std::to_string(found[next]) + "/task", gone)) {
            std::ifstream children(task.path() / "children");
            for (pid_t child = 0; children >> child;) {
                found.push_back(child);
            }
        }
    }
    return {found.begin() + 1, found.end()};
}

bool is_running(pid_t process) {
    const std::string status = read_file("/proc/" + std::to_string(process) + "/stat");
    return !status.empty() && status.at(status.rfind(')') + 2) != 'Z';
}

double cpu_seconds_of(pid_t process) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        return 0;
    }
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

bool eventually(const std::function<bool()>& condition) {
    for (int attempt = 0; attempt < 6000; ++attempt) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

}  // namespace terascope::test
