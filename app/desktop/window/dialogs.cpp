#include "app/desktop/ui/file_dialog.hpp"
#include "app/desktop/window/parts.hpp"
#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {
namespace {

using Answers = const std::vector<std::string>&;
using Path = const std::filesystem::path&;

std::string tidy(const std::string& text) {
    return std::string(viz::trimmed(text));
}

std::string stem_of_source(const Desk& desk) {
    const std::string stem = std::filesystem::path(desk.bench.scope().source.locations.front()).stem();
    return stem.empty() || stem.find_first_of("*?[:") != std::string::npos ? "terascope" : stem;
}

/// A dialog of lines in three columns.
void show_lines(Desk& desk, const std::string& title, std::vector<std::array<std::string, 3>> lines) {
    desk.ui.scroll("lines") = 0;
    desk.ui.open([title, lines = std::move(lines)](Ui& ui) {
        constexpr double line_height = 23;
        const Rect room = dialog(
            ui, title, {820, line_height * static_cast<double>(std::min<std::size_t>(lines.size(), 20))});
        scrolling_list(ui, room, "lines", lines.size(), line_height, [&](std::size_t row, Rect rect) {
            const auto& [topic, subject, text] = lines[row];
            ui.add({.name = text, .rect = rect, .tip = text});
            viz::TextStyle style = small_text(ui);
            style.color = topic == "suspect" ? ui.theme().error : style.color;
            ui.painter().text_in(rect.cut_left(84), topic, style);
            ui.painter().text_in(rect.cut_left(170), subject,
                                 {.color = ui.theme().text, .size = 12, .bold = true});
            ui.painter().text_in(rect, text, {.color = ui.theme().text, .size = 12});
        });
    });
}

}  // namespace

void ask_to_open(Desk& desk) {
    const std::vector<std::string>& recent = desk.preferences.recent;
    std::error_code problem;
    const std::filesystem::path last =
        recent.empty() ? "" : std::filesystem::path(recent.front()).parent_path();
    open_file_dialog(desk.ui, {.title = "Open a file, a folder or a session",
                               .folder = std::filesystem::is_directory(last, problem) ? last : "",
                               .recent = recent,
                               .accept = [&desk](Path path, const std::string&) {
                                   desk.after("open", 0, [&desk, path] { desk.open({{{path}}}); });
                               }});
}

void ask_to_save_session(Desk& desk) {
    const std::string ending(session_extension);
    open_file_dialog(desk.ui, {.title = "Save the session",
                               .folder = desk.session_path.parent_path(),
                               .name = stem_of_source(desk) + ending,
                               .endings = {ending},
                               .accept = [&desk, ending](Path path, const std::string&) {
                                   if (!is_session(path)) {
                                       transport::fail("A session's name ends in {}.", ending);
                                   }
                                   desk.save_session(path);
                               }});
}

void ask_to_export_figure(Desk& desk, PaneId id) {
    const viz::Size size = desk.bench.panes().at(id).pane->size();
    open_file_dialog(desk.ui,
                     {.title = "Export the figure",
                      .name = fmt::format("{}-{}.png", stem_of_source(desk), desk.name_of(id)),
                      .endings = {".png", ".pdf", ".svg"},
                      .extra = Field{.name = "Pixels",
                                     .value = fmt::format("{:.0f}x{:.0f}", 3 * size.width, 3 * size.height)},
                      .accept = [&desk, id](Path path, const std::string& pixels) {
                          desk.bench.export_figure(id, path, parse_pixels(pixels));
                      }});
}

void ask_to_export_rows(Desk& desk) {
    open_file_dialog(
        desk.ui,
        {.title = desk.bench.selection().clauses.empty() ? "Export all rows" : "Export the selected rows",
         .name = stem_of_source(desk) + "-rows.csv",
         .endings = {".csv", ".h5", ".fits"},
         .accept = [&desk](Path path, const std::string&) { desk.bench.export_rows(path); }});
}

void ask_to_define(Desk& desk, const transport::Definition& derived) {
    open_form(desk.ui, {"Derived column",
                        "It is computed as the rows are read, and can be used wherever a column can. The "
                        "source is never changed.",
                        {{"Name", derived.name, "speed"}, {"Expression", derived.text, "hypot(U, V)"}},
                        "Define",
                        [&desk](Answers answers) {
                            desk.bench.define({tidy(answers[0]), tidy(answers[1])});
                        }});
}

void ask_for_filter_and_weight(Desk& desk) {
    open_form(desk.ui, {"Filter and weight",
                        "Rows that fail the filter are left out of everything. The weight is what each row "
                        "counts for in histograms and correlations.",
                        {{"Filter", desk.bench.scope().where, "All rows"},
                         {"Weight", desk.bench.scope().weight, "1, or such as cos(radians(lat))"}},
                        "Apply",
                        [&desk](Answers answers) {
                            mining::Scope scope = desk.bench.scope();
                            scope.where = tidy(answers[0]);
                            scope.weight = tidy(answers[1]);
                            desk.bench.rescope(std::move(scope));
                        }});
}

void ask_for_reading_options(Desk& desk) {
    const transport::SourceSpec source = desk.bench.last_tried();
    const transport::ReadOptions& now = source.options;
    open_form(desk.ui,
              {"Reading options",
               fmt::format("For {}. An empty line is worked out from the file.",
                           viz::joined(source.locations, ", ")),
               {{"Missing", viz::joined(now.missing, "; "), "Values that mean missing, such as -999; n/a"},
                {"Delimiter", now.delimiter, "One character, tab or space"},
                {"Decimal mark", now.decimal, ". or ,"},
                {"Header line", now.header, "Its number, or none"},
                {"Date order", now.date_order, "dmy or mdy"},
                {"Encoding", now.encoding, "UTF-8, or such as windows-1252"},
                {"Text columns", viz::list_text(now.text), "Columns to read as text"}},
               "Read again",
               [&desk, source](Answers answers) {
                   Session session = source.locations == desk.bench.scope().source.locations
                                         ? desk.bench.session()
                                         : Session{{source}};
                   transport::ReadOptions& options = session.scope.source.options;
                   options = {{},
                              answers[1],
                              tidy(answers[2]),
                              tidy(answers[3]),
                              tidy(answers[4]),
                              tidy(answers[5]),
                              transport::split_list(answers[6])};
                   for (std::string_view rest = answers[0]; !viz::trimmed(rest).empty();) {
                       const std::size_t end = std::min(rest.find(';'), rest.size());
                       options.missing.emplace_back(viz::trimmed(rest.substr(0, end)));
                       rest.remove_prefix(std::min(end + 1, rest.size()));
                   }
                   desk.bench.open(std::move(session));
               }});
}

void ask_to_name_selection(Desk& desk) {
    open_form(desk.ui, {"Name the selection",
                        "It is then in the Selection menu, to bring back or to combine with another.",
                        {{"Name"}},
                        "Keep",
                        [&desk](Answers answers) { desk.bench.name_selection(tidy(answers[0])); }});
}

void show_report(Desk& desk) {
    const transport::Table& table = desk.bench.description().table;
    std::vector<std::string> grid;
    grid.reserve(table.grid.size());
    for (const transport::Dimension& dimension : table.grid) {
        grid.push_back(fmt::format("{} {}", dimension.name, dimension.size));
    }
    std::vector<std::array<std::string, 3>> lines{
        {"table", table.name,
         viz::count_text(table.rows) +
             (grid.empty() ? "" : ", one for each cell of " + viz::joined(grid, " × "))}};
    for (const transport::Note& note : table.notes) {
        const bool suspect = note.topic == transport::Note::Topic::suspect;
        lines.insert(suspect ? lines.begin() + 1 : lines.end(),
                     {std::string(transport::name_of(note.topic)), note.subject, note.text});
    }
    show_lines(desk, "How " + desk.title() + " was read", std::move(lines));
}

void show_controls(Desk& desk) {
    show_lines(desk, "Mouse and keys",
               {{"Selecting", "Drag",
                 "Selects a box, a lasso, a range or a region. Brushes in different panes narrow each other"},
                {"", "Shift-drag", "Adds to the selection"},
                {"", "Ctrl-drag", "Takes from the selection"},
                {"", "Click", "Opens a terrain's pair, or shows a point's row"},
                {"Looking", "Wheel", "Zooms about the pointer"},
                {"", "Right-drag", "Pans"},
                {"", "Drag, arrow keys", "Turns a 3-D pane"},
                {"", "Double click, Home", "Shows everything again"},
                {"Panes", "Drag a gap", "Resizes the panes beside it"},
                {"", "Double-click a title", "Maximises the pane, and restores it"}});
}

}  // namespace terascope::app
