#pragma once

#include <filesystem>

#include "app/desktop/ui/popups.hpp"

namespace terascope::app {

struct FileDialog {
    std::string title;
    std::filesystem::path folder;
    /// For saving: the name to start with, and the endings on offer. The first goes on a name that has none.
    std::string name;
    std::vector<std::string> endings;
    std::optional<Field> extra;       ///< One more line, such as a figure's size.
    std::vector<std::string> recent;  ///< For opening.
    /// Gets the path, which may be a folder or a glob when opening, and the extra line's text. If it
    /// throws, the dialog stays open.
    std::function<void(const std::filesystem::path&, const std::string&)> accept;
};

/// Asks before it lets a file be replaced.
void open_file_dialog(Ui& ui, FileDialog dialog);

}  // namespace terascope::app
