#include "app/desktop/window/parts.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/paint/color_map.hpp"

namespace terascope::app {
namespace {

constexpr double list_row_height = 24;
constexpr double list_padding = 8;

/// In the order of mining::Measure.
constexpr std::array measure_labels{"Pearson r", "Spearman", "Mutual information", "Change in selection"};

Rect section_head(Ui& ui, Rect& room, const std::string& title) {
    room.cut_top(8);
    ui.painter().line(room.origin() + Point{list_padding, 0}, {room.right() - list_padding, room.y},
                      {ui.theme().grid});
    const Rect head = room.cut_top(34).inset(0, 5);
    ui.painter().text_in(head.inset(list_padding, 0), title,
                         {.color = ui.theme().muted, .size = 11.5, .bold = true});
    return head;
}

void paint_source(Desk& desk, Rect& room) {
    Ui& ui = desk.ui;
    const mining::Description& description = desk.bench.description();
    const transport::Table& table = description.table;
    const Rect name = room.cut_top(22).inset(list_padding, 0);
    ui.add({.name = "source",
            .rect = name,
            .tip = viz::joined(desk.bench.scope().source.locations, " ").substr(0, 400) +
                   (table.title.empty() ? "" : "\n" + table.title)});
    ui.painter().text_in(name, desk.title(), {.color = ui.theme().text, .size = 13.5, .bold = true});
    ui.painter().text_in(room.cut_top(18).inset(list_padding, 0),
                         viz::count_text(table.rows) + (table.synthetic ? " · generated, not observed" : ""),
                         small_text(ui));
    room.cut_top(4);
    if (description.tables.size() > 1) {
        const Rect rect = room.cut_top(control_height + 4).inset(list_padding, 2);
        button(ui, rect,
               {.name = "table",
                .label = "Table: " + table.name,
                .tip = "The file's tables",
                .action =
                    [&desk, rect] {
                        Menu menu;
                        for (const std::string& other : desk.bench.description().tables) {
                            menu.items.push_back({other, [&desk, other] { desk.bench.open_table(other); }, "",
                                                  other == desk.bench.scope().source.table});
                        }
                        open_menu(desk.ui, rect, std::move(menu));
                    },
                .look = Button::Look::framed,
                .drops_down = true});
    }
    const auto line = [&](const std::string& label, const std::string& value, viz::Color color,
                          const Action& action) {
        Rect rect = room.cut_top(22);
        list_row(ui, rect, "source/" + label, value, action);
        rect = rect.inset(list_padding, 0);
        ui.painter().text_in(rect.cut_left(52), label, small_text(ui));
        ui.painter().text_in(rect, value, {.color = color, .size = 11.5});
    };
    const auto suspects =
        std::ranges::count(table.notes, transport::Note::Topic::suspect, &transport::Note::topic);
    line("Reading",
         suspects > 0 ? viz::count_text(suspects, "suspect value")
                      : viz::count_text(table.notes.size(), "note"),
         suspects > 0 ? ui.theme().error : ui.theme().accent, [&desk] { show_report(desk); });
    for (const auto& [label, value] :
         {std::pair("Filter", desk.bench.scope().where), std::pair("Weight", desk.bench.scope().weight)}) {
        if (!value.empty()) {
            line(label, value, ui.theme().accent, [&desk] { ask_for_filter_and_weight(desk); });
        }
    }
}

std::string column_tip(const Desk& desk, const transport::Column& column) {
    std::string tip =
        fmt::format("{}\n{}{}", viz::title_of(column),
                    column.description.empty() ? "" : column.description + " · ", column.type_name());
    const auto& survey = desk.bench.overview().survey;
    if (!survey.exact()) {
        return tip;
    }
    for (const mining::ColumnStatistics& about : survey->columns) {
        if (about.column.name == column.name) {
            tip += fmt::format("\n{} to {}\n{}, {} missing", viz::value_text(about.min, column),
                               viz::value_text(about.max, column), viz::count_text(about.count, "value"),
                               transport::with_commas(about.missing));
        }
    }
    return tip;
}

void paint_column(Desk& desk, const transport::Column& column, Rect rect) {
    Ui& ui = desk.ui;
    list_row(ui, rect, "column/" + column.name,
             rect.contains(ui.pointer()) ? column_tip(desk, column) : column.name,
             [&desk, name = column.name] {
                 desk.bench.open_pair({name, ""});
             });
    const auto& derived = desk.bench.scope().derived;
    if (const auto found = std::ranges::find(derived, column.name, &transport::Definition::name);
        found != derived.end()) {
        button(ui, rect.cut_right(22),
               {.name = "remove/" + column.name,
                .icon = Icon::close,
                .tip = "Remove this derived column",
                .action = [&desk, definition = *found] {
                    mining::Scope scope = desk.bench.scope();
                    std::erase(scope.derived, definition);
                    desk.bench.rescope(std::move(scope));
                }});
        button(ui, rect.cut_right(22),
               {.name = "edit/" + column.name,
                .icon = Icon::settings,
                .tip = found->text,
                .action = [&desk, definition = *found] { ask_to_define(desk, definition); }});
    }
    rect = rect.inset(list_padding, 0);
    const std::string detail = column_detail(column);
    const double kept = std::min(viz::measure(detail, small_text(ui)).width + 8, rect.width * 0.55);
    rect.cut_left(
        ui.painter().text_in(Rect(rect).cut_left(rect.width - kept), column.name, plain_text(ui)).width + 6);
    ui.painter().text_in(rect, detail, small_text(ui, Align::end));
}

void paint_pair(Desk& desk, const mining::Ranking& ranking, const mining::RankedPair& pair, Rect rect) {
    Ui& ui = desk.ui;
    const transport::Column& x = ranking.columns[pair.x];
    const transport::Column& y = ranking.columns[pair.y];
    const std::string label = x.name + " × " + y.name;
    const PaneId scatter = desk.bench.find_pane("scatter");
    const auto shows = [&](const std::string& name) {
        const viz::Settings& settings = desk.bench.panes().at(scatter).pane->settings();
        return settings.text("x") == name || settings.text("y") == name;
    };
    const std::uint64_t repeats = std::min(x.repeats, y.repeats);
    list_row(
        ui, rect, fmt::format("pair/{},{}", x.name, y.name),
        fmt::format("{}\nr = {}    n = {}{}", label, viz::signed_text(pair.r, 3), viz::count_text(pair.count),
                    repeats > 1 ? "\nBoth columns are repeated" : ""),
        [&desk, open = viz::OpenPair{x.name, y.name}] { desk.bench.open_pair(open); },
        scatter != 0 && shows(x.name) && shows(y.name));
    rect = rect.inset(list_padding, 0);
    const bool in_bits = desk.bench.measure() == mining::Measure::mutual_information;
    ui.painter().text_in(rect.cut_right(40),
                         in_bits ? viz::number_text_to(pair.score, 0.01) : viz::signed_text(pair.score),
                         {.color = ui.theme().text, .size = 11.5, .across = Align::end});
    const Rect track = rect.cut_right(32).inset(4, list_row_height / 2 - 2.5);
    if (std::isfinite(pair.score)) {
        const double full = std::max(1.0, std::abs(ranking.pairs.front().score));
        ui.painter().fill(track, ui.theme().grid, 2.5);
        ui.painter().fill(
            {track.x, track.y, track.width * std::abs(pair.score) / full, track.height},
            in_bits ? ui.theme().accent : viz::correlation_map(ui.theme())((pair.score / full + 1) / 2), 2.5);
    }
    const double for_y = std::min(viz::measure(" × " + y.name, plain_text(ui)).width + 2, rect.width * 0.55);
    rect.cut_left(
        ui.painter().text_in(Rect(rect).cut_left(rect.width - for_y), x.name, plain_text(ui)).width);
    ui.painter().text_in(rect, " × " + y.name, plain_text(ui));
}

void paint_pairs(Desk& desk, Rect room) {
    Ui& ui = desk.ui;
    const mining::Measure measure = desk.bench.measure();
    const bool selected = !desk.bench.selection().clauses.empty();
    Button choice{.name = "ranking",
                  .label = measure_labels.at(static_cast<std::size_t>(measure)),
                  .tip = "What ranks the pairs",
                  .drops_down = true};
    const Rect rect = section_head(ui, room, "Pairs").cut_right(choice.width());
    choice.action = [&desk, rect, measure] {
        Menu menu;
        for (std::size_t index = 0; index < measure_labels.size(); ++index) {
            const auto other = static_cast<mining::Measure>(index);
            menu.items.push_back({measure_labels.at(index), [&desk, other] { desk.bench.rank_by(other); }, "",
                                  other == measure});
        }
        open_menu(desk.ui, rect, std::move(menu));
    };
    button(ui, rect, choice);

    const auto& ranking = desk.bench.overview().ranking;
    std::string remark = measure == mining::Measure::change ? "r in the selection, less r in all rows"
                                                            : "Among the selected rows";
    if (!selected) {
        remark = measure == mining::Measure::change ? "Select some rows first" : "";
    }
    if (ranking.current() && ranking.share() < 1) {
        remark = fmt::format("From {:.0f}% of the rows", std::max(1.0, std::floor(ranking.share() * 100)));
    } else if (ranking && std::cmp_less(ranking->columns.size(),
                                        std::ranges::count_if(desk.bench.description().table.columns,
                                                              &transport::Column::numeric))) {
        remark +=
            fmt::format("{}Of the first {} columns", remark.empty() ? "" : ". ", ranking->columns.size());
    }
    ui.painter().text_in(room.cut_top(remark.empty() ? 0 : 18).inset(list_padding, 0), remark,
                         small_text(ui));
    if (ranking.current()) {
        scrolling_list(
            ui, room, "pairs", ranking->pairs.size(), list_row_height,
            [&](std::size_t row, Rect line) { paint_pair(desk, *ranking.get(), ranking->pairs[row], line); });
    }
}

}  // namespace

std::string column_detail(const transport::Column& column) {
    std::string detail = column.kind == transport::Kind::number
                             ? viz::units_of(column)
                             : std::string(transport::name_of(column.kind));
    if (column.repeats > 1) {
        detail += fmt::format("{}repeated {}×", detail.empty() ? "" : " · ",
                              transport::with_commas(column.repeats));
    }
    return detail;
}

void paint_sidebar(Desk& desk, Rect room) {
    room.cut_left(6);
    paint_source(desk, room);
    const std::vector<transport::Column>& columns = desk.bench.description().table.columns;
    Rect head = section_head(desk.ui, room, viz::count_text(columns.size(), "column"));
    button(
        desk.ui, head.cut_right(head.height),
        {.name = "derive", .icon = Icon::plus, .tip = "Add a derived column  ·  Ctrl+D", .action = [&desk] {
             ask_to_define(desk);
         }});
    const double lines =
        std::min(static_cast<double>(columns.size()), std::floor(room.height * 0.48 / list_row_height));
    scrolling_list(desk.ui, room.cut_top(lines * list_row_height), "columns", columns.size(), list_row_height,
                   [&](std::size_t row, Rect rect) { paint_column(desk, columns[row], rect); });
    paint_pairs(desk, room);
}

}  // namespace terascope::app
