#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace terascope::app {

/// One line of a script, taken a word at a time. Double quotes keep spaces in a word.
class Words {
public:
    explicit Words(std::string_view line);

    [[nodiscard]] bool empty() const noexcept { return rest_.empty(); }
    /// Both throw transport::Error, saying that `what` is missing or no number.
    std::string next(std::string_view what);
    double number(std::string_view what);
    /// Takes the next word only if it is this one.
    bool take(std::string_view word);
    /// All that is left, as it stands.
    std::string rest();

private:
    std::string rest_;
};

/// Throws transport::Error unless the file is text of a sensible size.
[[nodiscard]] std::vector<std::string> read_script(const std::filesystem::path& path);

}  // namespace terascope::app
