#pragma once

#include <functional>
#include <map>
#include <variant>

#include "viz/paint/painter.hpp"
#include "viz/paint/theme.hpp"
#include "viz/pane/brush.hpp"
#include "viz/pane/client.hpp"
#include "viz/pane/event.hpp"
#include "viz/pane/settings.hpp"

namespace terascope::viz {

/// What the session tells a pane. It is all that panes share.
struct Context {
    mining::Scope scope;  ///< The whole: the source, derived columns, filter and weight.
    std::shared_ptr<const transport::Table> table;  ///< With the derived columns; never null.
    std::string selection;                          ///< A filter; empty when nothing is selected.
    std::vector<Brush> brushes;  ///< This pane's part in the selection, and the one being dragged.
    Theme theme = light_theme;

    [[nodiscard]] mining::Scope selected() const { return narrowed(scope, selection); }
};

/// What a new pane makes its first choice of columns from.
struct Suggestion {
    std::vector<std::string> asked;  ///< The user's own, as from `plot --columns`. They come first.
    std::string color;               ///< The user's own, as from `plot --color`.
    /// The numeric columns that vary, the most telling first: the best pair that is not trivial,
    /// then other measurements by their strongest correlation, then coordinates. May be empty.
    std::vector<std::string> ranked;
};

/// A brush is being dragged. Linked panes follow a range or box whose intervals lie along
/// `Pane::brush_axes`.
struct DragBrush {
    Brush brush;
};
/// The button went up on a brush. The session adds it with Shift, and takes it away with Ctrl.
struct SetBrush {
    Brush brush;
};
struct OpenPair {
    std::string x;
    std::string y;
};
/// Shows a clicked point in the Rows pane: by the numbers of a Points result, or by a filter.
struct ShowRows {
    std::vector<std::uint64_t> numbers;
    std::string where;
};
using Request = std::variant<DragBrush, SetBrush, OpenPair, ShowRows>;

/// A grid of counts that a pane wants kept up with a dragged brush.
struct LinkedView {
    std::vector<mining::GridAxis> axes;  ///< One or two, with their edges.
    std::string where;                   ///< The pane's own further filter, such as one time step.
    std::string table;  ///< If not empty, the form of the table to ask: one with index columns.
};

struct Slider {
    std::size_t steps = 0;  ///< With fewer than two it is not shown.
    std::function<std::string(std::size_t)> label;
};

/// Says which queries it needs, and draws their results: in the window, a PNG, a PDF or an SVG.
/// The virtual members are called only after `update` has seen every change.
class Pane : public Client {
public:
    explicit Pane(Settings settings) : settings_(std::move(settings)) {}

    /// Sets the columns of a new pane. Throws transport::Error if those asked for do not suit it.
    virtual void choose(const Suggestion& suggestion) = 0;

    /// Says whether the picture must be drawn again. After `set` it is, in any case.
    virtual bool handle(const Event& /*event*/) { return false; }
    /// What lies under the pointer, in a few lines of which the first is the heading.
    [[nodiscard]] virtual std::string read_out(Point /*at*/) const { return {}; }
    /// A line at the foot of the picture: "312 rows lie outside", "a sample of 50,000 rows".
    [[nodiscard]] virtual std::string note() const { return {}; }
    [[nodiscard]] virtual Slider slider(std::string_view /*name*/) const { return {}; }

    /// The one or two axes, with edges, of a range or box that would start at `at`; or none.
    [[nodiscard]] virtual std::vector<mining::GridAxis> brush_axes(Point /*at*/) const { return {}; }
    /// The views that `live` is to hold while a brush is dragged, in this pane or in another.
    [[nodiscard]] virtual std::vector<LinkedView> linked_views(bool /*own_brush*/) const { return {}; }

    /// For scripts: numbers that `expect` can check, and the place of something that the pane shows,
    /// such as the values {"280", "10"} or the pair {"T", "U"}.
    [[nodiscard]] virtual std::map<std::string, double> facts() const { return {}; }
    [[nodiscard]] virtual std::optional<Point> locate(const std::vector<std::string>& /*place*/) const {
        return {};
    }

    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }
    /// As Settings::set.
    void set(std::string_view name, std::string_view value);
    [[nodiscard]] const Context& context() const noexcept { return context_; }
    void set_context(Context context);
    [[nodiscard]] Size size() const noexcept { return size_; }
    /// Pixels to a point.
    [[nodiscard]] double scale() const noexcept { return scale_; }
    void resize(Size size, double scale);
    /// True during a drag or a turn of the wheel. Draw coarsely then. New queries wait for its end.
    [[nodiscard]] bool interacting() const noexcept { return interacting_; }
    void set_interacting(bool interacting);

    /// Coarse counts of the selected rows, one for each linked view, to be drawn by their own edges
    /// in place of the selection's results. It is empty except from the start of a drag until the
    /// slots have answers for the new selection, and `context().selection` may be empty meanwhile.
    [[nodiscard]] const std::vector<mining::Grid>& live() const noexcept { return live_; }
    void set_live(std::vector<mining::Grid> grids);

    /// Draws the picture, or the error, with the note and the share of rows that it is made from.
    void render(Painter& painter);

    std::function<void(Request)> on_request = [](const Request&) {};

protected:
    /// Draws in `area()`, over the theme's background.
    virtual void draw(Painter& painter) = 0;

    /// The pane, less a margin and the line of the note.
    [[nodiscard]] Rect area() const noexcept;
    [[nodiscard]] const Theme& theme() const noexcept { return context_.theme; }
    [[nodiscard]] const transport::Table& table() const noexcept { return *context_.table; }
    /// Reads the settings of Settings::declare_axis.
    [[nodiscard]] AxisChoice axis_choice(const std::string& name) const;
    /// In place of a picture: "No rows are selected".
    void draw_message(Painter& painter, std::string_view message) const;

private:
    Settings settings_;
    Context context_;
    Size size_{640, 400};
    double scale_ = 1;
    bool interacting_ = false;
    std::vector<mining::Grid> live_;
};

}  // namespace terascope::viz
