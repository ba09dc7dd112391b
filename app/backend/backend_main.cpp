#include <fmt/core.h>
#include <malloc.h>

#include <csignal>

#include "mining/service/service.hpp"

int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr,
                   "terascope starts this program for you.\nUsage: terascope-backend SOCKET THREADS BYTES\n");
        return 2;
    }
    // Pages come and go by the thousand. Keeping freed memory spares a page fault for every 4 KiB.
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 128 << 20);
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the file-size limit is then an ordinary error.

    namespace mining = terascope::mining;
    mining::run_back_end(
        argv[1],
        {static_cast<unsigned>(std::strtoul(argv[2], nullptr, 10)), std::strtoull(argv[3], nullptr, 10)},
        mining::built_in_algorithms());
}
