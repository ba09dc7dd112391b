#include "app/desktop/script/driver.hpp"

#include <unistd.h>

#include <fstream>

#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

using transport::fail;

/// A field of /proc/self/stat, numbered as in proc(5).
double own_statistic(int field) {
    std::string line;
    std::getline(std::ifstream("/proc/self/stat") >> std::ws, line);
    Words fields(line.substr(line.rfind(')') + 1));
    for (int skipped = 3; skipped < field; ++skipped) {
        fields.next("A field");
    }
    return fields.number("A field");
}

/// It counts the loading of libraries too.
double seconds_since_start() {
    constexpr int start_time = 22;
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9 -
           own_statistic(start_time) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

void Driver::breathe() {
    frame_.invalidate();
    frame_.step(0);
}

void Driver::wait_until(const std::function<bool()>& done) {
    const Clock::time_point start = Clock::now();
    for (breathe(); !done() || !frame_.painted(); frame_.step(0.05)) {
        if (seconds_since(start) > patience) {
            fail("The window was still working after {} s.", patience);
        }
    }
}

void Driver::settle() {
    wait_until([this] { return desk_.settled(); });
}

void Driver::wait_for_first_picture() {
    wait_until([this] {
        const auto& panes = desk_.bench.panes();
        const auto shows_rows = [](const viz::SlotBase* slot) {
            return slot->current() && slot->query()->algorithm != "profile";
        };
        return desk_.settled() || std::ranges::any_of(panes, [&](const auto& open) {
                   return std::ranges::any_of(open.second.pane->slots(), shows_rows);
               });
    });
    timings_["first-picture"] = seconds_since_start();
}

PaneId Driver::pane(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& [id, open] : desk_.bench.panes()) {
        if (names.emplace_back(desk_.name_of(id)) == name) {
            return id;
        }
    }
    fail(R"(No pane "{}" is open. These are: {}.)", name, names.empty() ? "none" : viz::joined(names, ", "));
}

Target Driver::target(const std::string& name) const {
    const Target* found = desk_.ui.find(name);
    if (found == nullptr) {
        fail(R"(Nothing in the window is called "{}".)", name);
    }
    return *found;
}

Rect Driver::region(Words& words) const {
    return words.empty() ? desk_.ui.bounds() : target(words.next("A target")).rect;
}

Point Driver::place(const Target& target, const std::string& text) const {
    const std::vector<std::string> parts = transport::split_list(text);
    const auto share = [&](std::size_t index) {
        return parts[index].ends_with('%')
                   ? viz::parse_number(parts[index].substr(0, parts[index].size() - 1))
                   : std::nullopt;
    };
    if (parts.size() == 2 && share(0) && share(1)) {
        return target.rect.origin() +
               Point{*share(0) * target.rect.width, *share(1) * target.rect.height} * 0.01;
    }
    const auto found =
        parts.empty() ? std::nullopt : desk_.bench.panes().at(pane(target.name)).pane->locate(parts);
    if (!found) {
        fail(R"({} shows no place "{}". Shares of its width and height, such as 40%,60%, always do.)",
             target.name, text);
    }
    return target.rect.origin() + *found;
}

void Driver::send(Event::Type type, bool second_click) {
    event_.type = type;
    frame_.send(event_, second_click);
}

Target Driver::approach(Words& words) {
    event_ = {};
    event_.control = words.take("ctrl");
    event_.shift = words.take("shift");
    event_.button = words.take("right") ? Event::Button::right : Event::Button::left;
    Target found = target(words.next("A target"));
    event_.at = words.empty() ? found.rect.centre() : place(found, words.next("A place"));
    send(Event::Type::move);
    return found;
}

void Driver::move(Words& words) {
    if (words.take("away")) {
        send(Event::Type::leave);
    } else {
        approach(words);
    }
}

void Driver::click(Words& words, int times) {
    approach(words);
    for (int click = 0; click < times; ++click) {
        send(Event::Type::press, click == 1);
        send(Event::Type::release, click == 1);
    }
}

void Driver::hold(Words& words) {
    constexpr int steps = 4;
    const Target held = approach(words);
    std::vector<Point> path{place(held, words.next("A place to drag to"))};
    while (!words.empty()) {
        path.push_back(place(held, words.next("A place")));
    }
    const Clock::time_point arrived = Clock::now();
    settle();
    timings_["index-seconds"] = seconds_since(arrived);
    send(Event::Type::press);
    const Clock::time_point start = Clock::now();
    double slowest_follow = 0;
    for (const Point to : path) {
        const Point from = event_.at;
        for (int step = 1; step <= steps; ++step) {
            event_.at = from + (to - from) * (1.0 * step / steps);
            send(Event::Type::drag);
            slowest_follow = std::max(slowest_follow, desk_.bench.last_follow().second);
            frame_.step(0);
        }
    }
    timings_["frames-per-second"] = static_cast<double>(path.size()) * steps / seconds_since(start);
    timings_["brush-milliseconds"] = slowest_follow * 1000;
}

void Driver::release() {
    send(Event::Type::release);
    const Clock::time_point start = Clock::now();
    settle();
    timings_["release-seconds"] = seconds_since(start);
}

void Driver::wheel(Words& words) {
    const double notches = words.number("The count of notches");
    approach(words);
    event_.wheel = notches;
    send(Event::Type::wheel);
}

void Driver::key(Words& words) {
    std::string name = words.next("A key");
    Event event{.type = Event::Type::key};
    const auto take = [&](std::string_view prefix) {
        const bool found = folded(name).starts_with(prefix);
        name.erase(0, found ? prefix.size() : 0);
        return found;
    };
    event.control = take("ctrl+");
    event.shift = take("shift+");
    event.key = folded(name);
    frame_.send(event);
}

std::map<std::string, double> Driver::facts() {
    constexpr int resident_pages = 24;
    const Workbench& bench = desk_.bench;
    std::map<std::string, double> found = timings_;
    found["seconds"] = seconds_since_start();
    found["megabytes"] = own_statistic(resident_pages) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
    found["panes"] = static_cast<double>(bench.panes().size());
    found["columns"] = static_cast<double>(bench.description().table.columns.size());
    found["stopped"] = desk_.bench.interrupted() ? 1 : 0;
    found["live-panes"] = static_cast<double>(std::ranges::count_if(
        bench.panes(), [](const auto& open) { return !open.second.pane->live().empty(); }));
    if (const auto rows = bench.overview().rows(); rows && bench.is_open()) {
        found["rows"] = static_cast<double>(*rows);
        found["selected"] = static_cast<double>(bench.overview().selected_rows().value_or(0));
    }
    if (const auto& ranking = bench.overview().ranking; ranking.exact() && !ranking->pairs.empty()) {
        found["best-score"] = ranking->pairs.front().score;
    }
    for (const auto& [id, open] : bench.panes()) {
        const std::string prefix = desk_.name_of(id) + "/";
        found[prefix + "width"] = open.pane->size().width;
        found[prefix + "height"] = open.pane->size().height;
        for (const auto& [name, value] : open.pane->facts()) {
            found[prefix + name] = value;
        }
    }
    return found;
}

}  // namespace terascope::app
