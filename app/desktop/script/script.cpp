#include "app/desktop/script/script.hpp"

#include "app/desktop/script/baseline.hpp"
#include "app/desktop/script/driver.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

using transport::fail;

class Interpreter {
public:
    Interpreter(const ScriptOptions& options, Desk& desk, Frame& frame)
        : options_(options),
          folder_(std::filesystem::path(options.path).parent_path()),
          desk_(desk),
          bench_(desk.bench),
          frame_(frame),
          driver_(desk, frame) {
        desk.copy_text = [this, copy = desk.copy_text](const std::string& text) { copy(copied_ = text); };
    }

    void run(Words words) {
        const bool hurry = words.take("now");
        const std::string name = words.next("A command");
        if (name == "expect" && words.take("error")) {
            expect_error(words.rest());
            return;
        }
        fail_on_message();
        const auto command = commands_.find(name);
        if (command == commands_.end()) {
            fail(R"(There is no command "{}". The commands are: {}.)", name, names_in(commands_));
        }
        command->second(words);
        if (!words.empty()) {
            fail(R"({} takes nothing more, but "{}" follows.)", name, words.rest());
        }
        hurry ? driver_.breathe() : driver_.settle();
    }

    void fail_on_message() const {
        if (!desk_.error.empty()) {
            throw transport::Error(desk_.error);
        }
    }

private:
    template <typename Map>
    static std::string names_in(const Map& map) {
        std::vector<std::string> names(map.size());
        std::ranges::transform(map, names.begin(), [](const auto& entry) { return entry.first; });
        return viz::joined(names, ", ");
    }

    viz::Pane& pane(Words& words) { return *bench_.panes().at(driver_.pane(words.next("A pane"))).pane; }

    Workbench& opened() {
        if (!bench_.is_open()) {
            fail("No source is open.");
        }
        return bench_;
    }

    /// From the script's folder, or from a variable at its start.
    [[nodiscard]] std::string input_path(const std::string& text) const {
        if (text.starts_with(transport::demo_location) || text.find("://") != std::string::npos) {
            return text;
        }
        if (!text.starts_with('$')) {
            return folder_ / text;
        }
        const std::string name = text.substr(1, text.find('/') - 1);
        const char* value = name == "PWD" ? "." : std::getenv(name.c_str());
        if (value == nullptr || *value == '\0') {
            fail("The variable {} is not set.", name);
        }
        return value + text.substr(name.size() + 1);
    }

    void open(Words& words) {
        std::vector<std::string> arguments{words.next("A source")};
        while (!words.empty()) {
            arguments.push_back(words.next("A source"));
        }
        mining::Scope scope = options_.parse_source(arguments);
        std::ranges::transform(scope.source.locations, scope.source.locations.begin(),
                               [this](const std::string& text) { return input_path(text); });
        desk_.open(std::move(scope));
    }

    void size(Words& words) {
        const viz::Size points = parse_pixels(words.next("A size"));
        const double scale = words.empty() ? 1 : words.number("The scale");
        if (scale < 1 || points.width * scale > 3840 || points.height * scale > 2400) {
            fail("A script's window has a scale of 1 or more, and at most 3840x2400 pixels.");
        }
        frame_.resize(points, scale);
    }

    void show_only(Words& words) {
        while (!opened().panes().empty()) {
            bench_.close_pane(bench_.panes().begin()->first);
        }
        while (!words.empty()) {
            bench_.add_pane(words.next("A pane"));
        }
    }

    void rescope(std::string mining::Scope::*member, Words& words) {
        mining::Scope scope = opened().scope();
        scope.*member = words.rest();
        bench_.rescope(std::move(scope));
    }

    void define(Words& words) {
        const std::string name = words.next("A name");
        words.take("=");
        opened().define({name, words.rest()});
    }

    void theme(Words& words) {
        const bool dark = words.take("dark");
        if (!dark && !words.take("light")) {
            fail("The theme is light or dark.");
        }
        bench_.set_theme(dark ? viz::dark_theme : viz::light_theme);
    }

    viz::Image capture(Words& words) {
        for (const auto& [id, open] : bench_.panes()) {
            if (const std::string error = open.pane->error(); !error.empty()) {
                fail("{} shows an error: {}", desk_.name_of(id), error);
            }
        }
        return frame_.capture(driver_.region(words));
    }

    void screenshot(Words& words) {
        transport::OutputFile file(words.next("A file"), input_files(bench_.scope().source));
        viz::write_png(capture(words), file.draft());
        file.commit();
    }

    std::optional<std::string> text_called(const std::string& name) {
        const auto& ranking = bench_.overview().ranking;
        const mining::RankedPair* best =
            ranking.exact() && !ranking->pairs.empty() ? ranking->pairs.data() : nullptr;
        std::map<std::string, std::string> texts{
            {"status", desk_.status()},
            {"selection", bench_.selection().expression()},
            {"read-out", desk_.bubble_text()},
            {"notice", desk_.notice},
            {"clipboard", copied_},
            {"title", desk_.title()},
            {"best-pair",
             best != nullptr ? ranking->columns[best->x].name + "," + ranking->columns[best->y].name : ""}};
        for (const auto& [id, open] : bench_.panes()) {
            texts[desk_.name_of(id) + "/note"] = open.pane->note();
            texts[desk_.name_of(id) + "/error"] = open.pane->error();
            for (const viz::Setting& setting : open.pane->settings().declared()) {
                texts[desk_.name_of(id) + "/" + setting.name] = open.pane->settings().text(setting.name);
            }
        }
        return texts.contains(name) ? std::optional(texts[name]) : std::nullopt;
    }

    double fact(const std::string& name) {
        const std::map<std::string, double> facts = driver_.facts();
        if (const auto found = facts.find(name); found != facts.end()) {
            return found->second;
        }
        const auto number = viz::parse_number(text_called(name).value_or(name));
        if (!number) {
            fail(R"(There is no number "{}". There are: {}.)", name, names_in(facts));
        }
        return *number;
    }

    void expect(Words& words) {
        const std::string name = words.next("What to expect");
        const std::string relation = words.next("One of = < > is has");
        if (relation == "is" || relation == "has") {
            const std::string wanted = words.rest();
            const auto text = text_called(name);
            if (!text || (relation == "is" ? *text != wanted : text->find(wanted) == std::string::npos)) {
                fail(R"(Expected that {} {} "{}", but {}.)", name, relation, wanted,
                     text ? "it is \"" + *text + "\"" : "there is no such text");
            }
            return;
        }
        const double value = fact(name);
        const double wanted = fact(words.next("A number"));
        const double tolerance = words.take("within") ? words.number("The tolerance") : 0;
        const std::map<std::string, bool> holds{
            {"=", std::abs(value - wanted) <= tolerance}, {"<", value < wanted}, {">", value > wanted}};
        if (!holds.contains(relation)) {
            fail(R"("{}" is none of = < > is has.)", relation);
        }
        if (!holds.at(relation)) {
            fail("Expected {} {} {}, but it is {}.", name, relation, wanted, value);
        }
    }

    void expect_error(const std::string& text) {
        if (desk_.error.empty() || desk_.error.find(text) == std::string::npos) {
            fail(R"(Expected an error with "{}", but got "{}".)", text, desk_.error);
        }
        frame_.send({.type = Event::Type::key, .key = "escape"});
        driver_.settle();
    }

    void print(Words& words) {
        while (!words.empty()) {
            const std::string name = words.next("A name");
            const auto text = driver_.facts().contains(name) ? std::nullopt : text_called(name);
            fmt::print("{} {}\n", name, text ? *text : fmt::format("{:.12g}", fact(name)));
        }
    }

    const ScriptOptions& options_;
    std::filesystem::path folder_;
    Desk& desk_;
    Workbench& bench_;
    Frame& frame_;
    Driver driver_;
    std::string copied_;

    const std::map<std::string, std::function<void(Words&)>> commands_{
        {"open", [this](Words& words) { open(words); }},
        {"size", [this](Words& words) { size(words); }},
        {"theme", [this](Words& words) { theme(words); }},
        {"panes", [this](Words& words) { show_only(words); }},
        {"add", [this](Words& words) { bench_.add_pane(words.next("A pane")); }},
        {"set",
         [this](Words& words) {
             viz::Pane& chosen = pane(words);
             const std::string name = words.next("A setting");
             chosen.set(name, words.rest());
         }},
        {"define", [this](Words& words) { define(words); }},
        {"filter", [this](Words& words) { rescope(&mining::Scope::where, words); }},
        {"weight", [this](Words& words) { rescope(&mining::Scope::weight, words); }},
        {"select", [this](Words& words) { opened().select_typed(words.rest()); }},
        {"rank", [this](Words& words) { bench_.rank_by(measure_named(words.next("A ranking"))); }},
        {"move", [this](Words& words) { driver_.move(words); }},
        {"click", [this](Words& words) { driver_.click(words, 1); }},
        {"double-click", [this](Words& words) { driver_.click(words, 2); }},
        {"hold", [this](Words& words) { driver_.hold(words); }},
        {"release", [this](Words&) { driver_.release(); }},
        {"drag",
         [this](Words& words) {
             driver_.hold(words);
             driver_.release();
         }},
        {"wheel", [this](Words& words) { driver_.wheel(words); }},
        {"key", [this](Words& words) { driver_.key(words); }},
        {"type", [this](Words& words) { frame_.type(words.rest()); }},
        {"wait", [](Words&) {}},
        {"first-picture", [this](Words&) { driver_.wait_for_first_picture(); }},
        {"patience", [this](Words& words) { driver_.patience = words.number("The seconds"); }},
        {"expect", [this](Words& words) { expect(words); }},
        {"print", [this](Words& words) { print(words); }},
        {"screenshot", [this](Words& words) { screenshot(words); }},
        {"compare",
         [this](Words& words) {
             const std::string baseline = input_path(words.next("A baseline"));
             compare_with_baseline(capture(words), baseline, options_.renew);
         }},
        {"export",
         [this](Words& words) {
             const PaneId id = driver_.pane(words.next("A pane"));
             const std::string path = words.next("A file");
             bench_.export_figure(id, path, parse_pixels(words.empty() ? "1600x1000" : words.next("A size")));
         }},
        {"snap", [this](Words& words) { opened().export_rows(words.next("A file")); }},
        {"save", [this](Words& words) { write_session(opened().session(), words.next("A file")); }},
    };
};

}  // namespace

void run_script(const ScriptOptions& options) {
    BackEnd back_end(options.launch);
    Desk desk(back_end, {}, prepare_toolkit());
    Frame frame(desk, 1);
    frame.resize({1280, 800}, 1);
    Interpreter interpreter(options, desk, frame);
    std::size_t last = 0;
    for (std::size_t line = 0; line <= options.lines.size(); ++line) {
        const std::string shown = desk.error;
        try {
            if (line == options.lines.size()) {
                interpreter.fail_on_message();
            } else if (const Words words(options.lines[line]); !words.empty()) {
                interpreter.run(words);
                last = line;
            }
        } catch (const transport::Error& error) {
            // A message in the window belongs to the line that brought it up.
            fail("{}, line {}: {}", options.path, 1 + (error.what() == shown ? last : line), error.what());
        }
    }
}

}  // namespace terascope::app
