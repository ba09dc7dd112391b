#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace terascope::viz {

/// One thing that the user can choose about a pane. The window's controls, sessions, scripts and
/// `plot --set` are all made from these. Every value is text.
struct Setting {
    enum class Type : std::uint8_t {
        column,   ///< A name or an expression; empty for none.
        columns,  ///< Several, with commas between.
        choice,   ///< One of `choices`.
        flag,     ///< "on" or "off".
        number,   ///< From `least` to `most`.
        limits,   ///< As AxisChoice::limits.
        text,     ///< A line that the pane reads itself.
        slider,   ///< A step of Pane::slider, from 0. It is shown below the pane, and can play.
        state,    ///< The pane's own text, such as a camera. It is saved, and has no control.
    };

    std::string name;  ///< In lower case, with hyphens.
    Type type = Type::state;
    std::string label;
    std::string initial;  ///< If empty: the first choice, "off", or `least`.
    std::string help;
    std::vector<std::string> choices;
    double least = 0;
    double most = 0;
    bool whole = false;      ///< A number without a fraction.
    bool optional = false;   ///< A column that may be left empty.
    bool in_header = false;  ///< A column, choice or flag that is always at hand, above the pane.
};

class Settings {
public:
    Settings() = default;
    explicit Settings(std::vector<Setting> declared);

    void declare(Setting setting);
    /// Declares NAME (a column), NAME-log, NAME-reversed and NAME-limits: see Pane::axis_choice.
    void declare_axis(const std::string& name, const std::string& label, bool optional = false,
                      bool in_header = false);

    [[nodiscard]] const std::vector<Setting>& declared() const noexcept { return declared_; }
    [[nodiscard]] const Setting* find(std::string_view name) const noexcept;

    /// Says whether the value changed. A new column clears its NAME-limits and NAME-log. Throws
    /// transport::Error, with what would do, for an unknown name or an unsuitable value.
    bool set(std::string_view name, std::string_view value);

    [[nodiscard]] const std::string& text(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "on"; }
    [[nodiscard]] double number(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> list(std::string_view name) const;

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    std::vector<Setting> declared_;
    std::vector<std::string> values_;
};

/// The value of a `columns` setting.
[[nodiscard]] std::string list_text(const std::vector<std::string>& columns);

[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view between);

}  // namespace terascope::viz
