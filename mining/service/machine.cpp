#include "mining/service/machine.hpp"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace terascope::mining {

unsigned usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                             : std::thread::hardware_concurrency();
}

std::uint64_t usable_memory() {
    std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
    std::string line;
    for (std::ifstream machine("/proc/meminfo"); std::getline(machine, line);) {
        if (line.starts_with("MemAvailable:")) {
            bytes = std::stoull(line.substr(line.find(':') + 1)) * 1024;
        }
    }
    // Any group above ours can set the limit, as a batch job's does. "max" reads as no number.
    for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, line);) {
        if (!line.starts_with("0::")) {
            continue;
        }
        std::filesystem::path folder = "/sys/fs/cgroup";
        for (const auto& part : std::filesystem::path("." + line.substr(3))) {
            folder /= part;
            if (std::uint64_t limit = 0; std::ifstream(folder / "memory.max") >> limit) {
                bytes = std::min(bytes, limit);
            }
        }
    }
    return bytes;
}

}  // namespace terascope::mining
