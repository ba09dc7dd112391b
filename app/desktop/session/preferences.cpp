#include "app/desktop/session/preferences.hpp"

#include <cstdlib>
#include <pugixml.hpp>

namespace terascope::app {

Preferences Preferences::of_user() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    if (state == nullptr && home == nullptr) {
        return {};
    }
    const auto folder =
        state != nullptr ? std::filesystem::path(state) : std::filesystem::path(home) / ".local/state";
    Preferences preferences{folder / "terascope/window.xml"};
    pugi::xml_document document;
    document.load_file(preferences.file.c_str());
    const pugi::xml_node root = document.find_child_by_attribute("TeraScopeWindow", "version", "1");
    preferences.dark = root.attribute("dark").as_bool();
    for (const pugi::xml_node recent : root.children("Recent")) {
        preferences.recent.emplace_back(recent.attribute("path").value());
    }
    return preferences;
}

void Preferences::remember(const std::filesystem::path& opened) {
    constexpr std::size_t most = 10;
    const std::string path = std::filesystem::absolute(opened).lexically_normal();
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), most));
    save();
}

void Preferences::save() const {
    std::error_code problem;
    std::filesystem::create_directories(file.parent_path(), problem);
    if (file.empty() || problem) {
        return;
    }
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("TeraScopeWindow");
    root.append_attribute("version") = 1;
    root.append_attribute("dark") = dark;
    for (const std::string& path : recent) {
        root.append_child("Recent").append_attribute("path") = path.c_str();
    }
    document.save_file(file.c_str(), "  ");
}

}  // namespace terascope::app
