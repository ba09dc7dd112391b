#include "app/desktop/program/display.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

#include "transport/support/descriptor.hpp"
#include "transport/support/error.hpp"

// Xlib's own header would define Bool, None and Status for the rest of this folder's unit.
#include <X11/Xauth.h>
extern "C" void XSetAuthorization(char* name, int name_length, char* data, int data_length);

namespace terascope::app {
namespace {

/// Makes a secret that this process offers to displays, and returns a nameless file that holds it.
transport::Descriptor new_authority() {
    std::string protocol = "MIT-MAGIC-COOKIE-1";
    std::array<char, 16> secret{};
    transport::Descriptor file(memfd_create("authority", MFD_CLOEXEC));
    FILE* stream = file ? fdopen(dup(file.get()), "w") : nullptr;
    Xauth entry{.family = FamilyWild,
                .name_length = static_cast<unsigned short>(protocol.size()),
                .name = protocol.data(),
                .data_length = secret.size(),
                .data = secret.data()};
    if (stream == nullptr || getentropy(secret.data(), secret.size()) != 0 ||
        XauWriteAuth(stream, &entry) == 0 || std::fclose(stream) != 0) {
        transport::fail("Cannot make a key for a private display.");
    }
    XSetAuthorization(entry.name, entry.name_length, entry.data, entry.data_length);
    return file;
}

}  // namespace

void start_private_display() {
    const transport::Descriptor authority = new_authority();
    std::array<int, 2> ends{-1, -1};
    const pid_t parent = getpid();
    const pid_t server = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (server == 0) {
        const int quiet = open("/dev/null", O_RDWR);
        dup2(quiet, STDOUT_FILENO);
        dup2(quiet, STDERR_FILENO);
        const std::string key = fmt::format("/proc/self/fd/{}", dup(authority.get()));
        const std::string answer = std::to_string(dup(ends[1]));
        if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && getppid() == parent) {
            execlp("Xvfb", "Xvfb", "-displayfd", answer.c_str(), "-auth", key.c_str(), "-nolisten", "tcp",
                   "-noreset", "-screen", "0", "3840x2400x24", nullptr);
        }
        _exit(1);
    }
    const transport::Descriptor answers(ends[0]);
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(answers.get(), &digit, 1) == 1 && digit != '\n';) {
        name += digit;
    }
    if (name == ":") {
        transport::fail(
            "There is no display, and Xvfb did not start. Install the package xvfb, or set DISPLAY.");
    }
    setenv("DISPLAY", name.c_str(), 1);
}

}  // namespace terascope::app
