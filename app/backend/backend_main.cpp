#include <fmt/core.h>

#include <csignal>

#include "mining/service/service.hpp"
#include "transport/support/allocator.hpp"

int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr,
                   "terascope starts this program for you.\nUsage: terascope-backend SOCKET THREADS BYTES\n");
        return 2;
    }
    terascope::transport::keep_freed_memory();
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the file-size limit is then an ordinary error.

    namespace mining = terascope::mining;
    mining::run_back_end(
        argv[1],
        {static_cast<unsigned>(std::strtoul(argv[2], nullptr, 10)), std::strtoull(argv[3], nullptr, 10)},
        mining::built_in_algorithms());
}
