#include "app/main/ask.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace terascope::app {
namespace {

/// One line on the terminal, wiped when the work ends.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (shown_) {
            std::fputs("\r\033[K", stderr);
        }
    }

    void show(const mining::Reply& reply) {
        constexpr int width = 30;
        if (reply.seconds > 0.3 && ::isatty(STDERR_FILENO) != 0) {
            const std::string done(static_cast<std::size_t>(std::clamp(reply.progress, 0.0, 1.0) * width),
                                   '#');
            fmt::print(stderr, "\r\033[K[{:.<{}}] {:3.0f}% {}", done, width, 100 * reply.progress,
                       reply.message);
            shown_ = true;
        }
    }

private:
    bool shown_ = false;
};

}  // namespace

mining::Reply ask(const LaunchOptions& launch, const mining::Query& query, unsigned repeat) {
    ProgressBar bar;
    BackEnd back_end(launch);
    const auto show = [&](const mining::Reply& reply) { bar.show(reply); };
    mining::Reply best = back_end.run(query, show, repeat == 1);
    for (unsigned run = 1; run < repeat; ++run) {
        back_end.forget_results();
        best.seconds = std::min(best.seconds, back_end.run(query, show).seconds);
    }
    return best;
}

}  // namespace terascope::app
