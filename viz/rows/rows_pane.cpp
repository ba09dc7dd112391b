#include "viz/rows/rows_pane.hpp"

#include <fmt/core.h>

#include <utility>

#include "mining/snap/rows.hpp"
#include "transport/support/words.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::viz {
namespace {

constexpr double row_height = 21;
constexpr double head_height = 26;
constexpr double cell_padding = 9;
constexpr double cell_text_size = 11.5;
constexpr double bar_room = 12;
constexpr std::uint64_t page_step = 100;
constexpr std::size_t column_step = 30;

Settings rows_settings() {
    using Type = Setting::Type;
    return Settings({
        {.name = "columns",
         .type = Type::columns,
         .label = "Columns",
         .help = "None stands for all",
         .optional = true,
         .in_header = true},
        {.name = "sort", .type = Type::column, .label = "Sort by", .optional = true, .in_header = true},
        {.name = "descending", .type = Type::flag, .label = "Descending"},
        {.name = "picked-rows"},
        {.name = "picked-where"},
    });
}

class RowsPane final : public Pane {
public:
    RowsPane() : Pane(rows_settings()) {}

    void choose(const Suggestion& suggestion) override { set("columns", list_text(suggestion.asked)); }

    bool handle(const Event& event) override {
        const auto lines = static_cast<double>(lines_in_view());
        const Point steps = key_steps(event.key, lines);
        if (event.type == Event::Type::wheel) {
            scroll(event.shift ? Point{-event.wheel, 0} : Point{0, -3 * event.wheel});
        } else if (steps != Point{}) {
            scroll(steps);
        } else if (event.type == Event::Type::press || event.type == Event::Type::drag) {
            drag_bars(event);
        } else if (event.type == Event::Type::click || event.type == Event::Type::double_click) {
            click(event.at);
        }
        return false;
    }

    [[nodiscard]] std::string read_out(Point at) const override {
        const auto column = column_at(at);
        if (!column || at.y >= body().y) {
            return {};
        }
        const std::string& description = page_->columns[*column].description;
        return title_of(page_->columns[*column]) + (description.empty() ? "" : "\n" + description) +
               "\nClick to sort";
    }

    [[nodiscard]] std::string note() const override {
        if (!page_) {
            return {};
        }
        if (picked()) {
            return count_text(total()) + " at the clicked point · click here to go back to the selection";
        }
        return fmt::format("{}–{} of {}", transport::with_commas(std::min(top_ + 1, total())),
                           transport::with_commas(std::min(top_ + lines_in_view(), total())),
                           count_text(total(), context().selection.empty() ? "row" : "selected row"));
    }

    [[nodiscard]] std::map<std::string, double> facts() const override {
        std::map<std::string, double> found{{"rows", total()}};
        if (const auto line = top_ - (page_ ? page_->offset : 0); page_ && line < page_->cells.size()) {
            found["top-row"] = static_cast<double>(page_->row_numbers[line]);
            for (std::size_t column = 0; column < page_->columns.size(); ++column) {
                found["top-" + page_->columns[column].name] =
                    parse_number(page_->cells[line][column]).value_or(mining::undefined);
            }
        }
        return found;
    }

    [[nodiscard]] std::optional<Point> locate(const std::vector<std::string>& place) const override {
        for (const auto& [column, rect] : heads_) {
            if (page_ && page_->columns[column].name == place.front()) {
                return rect.centre();
            }
        }
        return {};
    }

private:
    void update() override {
        if (std::exchange(selection_, context().selection) != selection_ && shown_) {
            unpick();
        }
        names_ = settings().list("columns");
        if (names_.empty()) {
            std::ranges::transform(table().columns, std::back_inserter(names_), &transport::Column::name);
        }
        mining::RowsOptions options{.count = 2 * page_step + lines_in_view(),
                                    .sort = settings().text("sort"),
                                    .descending = settings().flag("descending")};
        for (const std::string& number : settings().list("picked-rows")) {
            options.row_numbers.push_back(std::strtoull(number.c_str(), nullptr, 10));
        }
        const mining::Scope scope =
            picked() ? narrowed(context().scope, settings().text("picked-where")) : context().selected();
        if (const mining::Query order =
                mining::rows_query(scope, {}, {0, 1, options.sort, options.descending, options.row_numbers});
            order != order_) {
            order_ = order;
            top_ = 0;
        }
        options.offset = (std::max(top_, page_step / 2) - page_step / 2) / page_step * page_step;
        left_ = std::min(left_, std::max<std::size_t>(names_.size(), 1) - 1);
        const std::size_t first = left_ / column_step * column_step;
        page_.ask(mining::rows_query(
            scope,
            {names_.begin() + first, names_.begin() + std::min(first + 2 * column_step, names_.size())},
            options));
        shown_ = page_.get() != nullptr;
    }

    void draw(Painter& painter) override {
        heads_.clear();
        if (!page_) {
            return;
        }
        const Rect lines = body();
        const Painter::Clip clip(painter, {0, 0, size().width, area().bottom()});
        for (std::uint64_t line = 1; line < std::min(lines_in_view(), total() - std::min(top_, total()));
             line += 2) {
            painter.fill({lines.x, lines.y + static_cast<double>(line) * row_height, lines.width, row_height},
                         theme().surface.faded(0.7));
        }
        Rect free{lines.x, lines.y - head_height, lines.width, head_height};
        const TextStyle number_style{.color = theme().muted, .size = cell_text_size, .across = Align::end};
        const Rect numbers =
            free.cut_left(measure(std::to_string(table().rows), number_style).width + 2 * cell_padding + 8);
        painter.text_in(numbers.inset(cell_padding, 0), "#", number_style);
        draw_cells(painter, numbers, number_style,
                   [&](std::size_t line) { return std::to_string(page_->row_numbers[line]); });
        for (std::size_t column = left_ % column_step; column < page_->columns.size() && free.width > 40;
             ++column) {
            if (!heads_.empty() && width_of(column) > free.width && page_->columns[column].numeric()) {
                break;  // A number that is cut short misleads.
            }
            heads_.emplace_back(column, free.cut_left(width_of(column)));
            draw_column(painter, column, heads_.back().second);
        }
        painter.line(lines.origin(), {lines.right(), lines.y}, {theme().line});
        if (total() == 0) {
            draw_message(painter, "No row is selected.");
        }
        draw_bars(painter);
    }

    void draw_column(Painter& painter, std::size_t column, Rect head) const {
        const transport::Column& about = page_->columns[column];
        const bool sorted = about.name == settings().text("sort");
        const std::string arrow = settings().flag("descending") ? "↓ " : "↑ ";
        TextStyle style{.color = theme().text,
                        .size = cell_text_size,
                        .across = about.numeric() ? Align::end : Align::start};
        draw_cells(painter, head, style, [&](std::size_t line) { return page_->cells[line][column]; });
        style.bold = true;
        style.color = sorted ? theme().accent : theme().text;
        painter.text_in(head.inset(cell_padding, 0), (sorted ? arrow : "") + title_of(about), style);
    }

    void draw_cells(Painter& painter, Rect head, const TextStyle& style,
                    const std::function<std::string(std::size_t)>& text) const {
        for (std::uint64_t line = 0; line < lines_in_view(); ++line) {
            if (const std::uint64_t held = top_ + line - page_->offset; held < page_->cells.size()) {
                const Rect cell{head.x, head.bottom() + static_cast<double>(line) * row_height, head.width,
                                row_height};
                painter.text_in(cell.inset(cell_padding, 0), text(held), style);
            }
        }
    }

    void draw_bars(Painter& painter) const {
        const auto thumb = [](double length, double first, double shown, double all) {
            const double size = std::max(24.0, length * shown / all);
            return std::pair((length - size) * std::min(1.0, first / (all - shown)), size);
        };
        const Rect lines = body();
        if (total() > lines_in_view()) {
            const auto [start, length] =
                thumb(lines.height, static_cast<double>(top_), static_cast<double>(lines_in_view()),
                      static_cast<double>(total()));
            painter.fill({lines.right() + 5, lines.y + start, 6, length}, theme().whole, 3);
        }
        if (heads_.size() < names_.size()) {
            const auto [start, length] =
                thumb(lines.width, static_cast<double>(left_), 1, static_cast<double>(names_.size()));
            painter.fill({lines.x + start, lines.bottom() + 3, length, 6}, theme().whole, 3);
        }
    }

    [[nodiscard]] double width_of(std::size_t column) const {
        const std::string* longest = &page_->columns[column].name;
        for (const std::vector<std::string>& row : page_->cells) {
            longest = row[column].size() > longest->size() ? &row[column] : longest;
        }
        const double head =
            measure("↓ " + title_of(page_->columns[column]), {.size = cell_text_size, .bold = true}).width;
        return std::ceil(std::min(240.0,
                                  std::max(head, measure(*longest, {.size = cell_text_size}).width * 1.12))) +
               2 * cell_padding + 2;
    }

    [[nodiscard]] static Point key_steps(const std::string& key, double lines) {
        constexpr double all = 1e18;
        const std::map<std::string, Point> steps{
            {"up", {0, -1}},          {"down", {0, 1}},          {"left", {-1, 0}},   {"right", {1, 0}},
            {"page-up", {0, -lines}}, {"page-down", {0, lines}}, {"home", {0, -all}}, {"end", {0, all}}};
        return steps.contains(key) ? steps.at(key) : Point{};
    }

    void scroll(Point by) {
        const auto last_top = static_cast<double>(total() - std::min(total(), lines_in_view()));
        top_ = static_cast<std::uint64_t>(std::clamp(static_cast<double>(top_) + by.y, 0.0, last_top));
        left_ = static_cast<std::size_t>(
            std::clamp(static_cast<double>(left_) + by.x, 0.0, static_cast<double>(names_.size())));
        invalidate();
    }

    void drag_bars(const Event& event) {
        const Rect lines = body();
        const Point from = event.type == Event::Type::press ? event.at : event.from;
        if (from.x > lines.right() && from.y > lines.y) {
            scroll({0, (event.at.y - lines.y) / lines.height * static_cast<double>(total()) -
                           static_cast<double>(top_)});
        } else if (from.y > lines.bottom() && from.y < area().bottom()) {
            scroll({(event.at.x - lines.x) / lines.width * static_cast<double>(names_.size()) -
                        static_cast<double>(left_),
                    0});
        }
    }

    /// A head sorts upwards, then downwards, then not at all.
    void click(Point at) {
        if (const auto column = column_at(at); column && at.y < body().y) {
            const std::string name = page_->columns[*column].name;
            const bool again = name == settings().text("sort");
            const bool descending = settings().flag("descending");
            set("sort", again && descending ? "" : name);
            set("descending", again && !descending ? "on" : "off");
        } else if (at.y > area().bottom()) {
            unpick();
        }
    }

    void unpick() {
        set("picked-rows", "");
        set("picked-where", "");
    }

    [[nodiscard]] std::optional<std::size_t> column_at(Point at) const {
        for (const auto& [column, rect] : heads_) {
            if (page_ && column < page_->columns.size() && at.x >= rect.x && at.x < rect.right()) {
                return column;
            }
        }
        return {};
    }
    [[nodiscard]] bool picked() const {
        return !(settings().text("picked-rows") + settings().text("picked-where")).empty();
    }
    [[nodiscard]] std::uint64_t total() const { return page_ ? page_->total : 0; }
    [[nodiscard]] Rect body() const {
        return {area().x, head_height + 2, std::max(1.0, area().width - bar_room),
                std::max(1.0, area().bottom() - head_height - 2 - bar_room)};
    }
    [[nodiscard]] std::uint64_t lines_in_view() const {
        return static_cast<std::uint64_t>(std::max(1.0, body().height / row_height));
    }

    Slot<mining::RowPage> page_{*this, "page", Partials::none};
    std::vector<std::string> names_;
    std::string selection_;
    bool shown_ = false;
    mining::Query
        order_;  ///< Stands for the rows and their order. When it changes, the table starts from the top.
    std::uint64_t top_ = 0;
    std::size_t left_ = 0;
    std::vector<std::pair<std::size_t, Rect>> heads_;  ///< Columns of the page, as last drawn.
};

}  // namespace

std::unique_ptr<Pane> make_rows_pane() {
    return std::make_unique<RowsPane>();
}

}  // namespace terascope::viz
