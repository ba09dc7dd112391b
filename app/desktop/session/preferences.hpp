#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace terascope::app {

/// What the window remembers from one run to the next.
struct Preferences {
    /// Those in $XDG_STATE_HOME/terascope, or the defaults.
    [[nodiscard]] static Preferences of_user();

    void remember(const std::filesystem::path& opened);
    /// Does nothing if there is nowhere to write.
    void save() const;

    std::filesystem::path file;  ///< Empty for none.
    bool dark = false;
    std::vector<std::string> recent;  ///< The latest first.
};

}  // namespace terascope::app
