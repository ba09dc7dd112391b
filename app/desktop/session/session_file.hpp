#pragma once

#include <filesystem>
#include <map>

#include "app/desktop/session/layout.hpp"
#include "mining/algorithms/ranking.hpp"

namespace terascope::app {

inline constexpr std::string_view session_extension = ".tsession";

struct SavedPane {
    std::string kind;
    std::vector<std::pair<std::string, std::string>> settings;  ///< In the order declared.

    bool operator==(const SavedPane&) const = default;
};

/// All that a session file holds.
struct Session {
    mining::Scope scope;
    std::map<PaneId, SavedPane> panes;  ///< None stands for the default panes.
    Layout layout;
    Selection selection;
    std::vector<transport::Definition> named;  ///< Selections that were given names.
    mining::Measure measure = mining::Measure::pearson;
};

/// "pearson", "spearman", "information" and "change", in the order of mining::Measure.
[[nodiscard]] const std::vector<std::string>& measure_names();
/// Throws transport::Error for any other name.
[[nodiscard]] mining::Measure measure_named(std::string_view name);

/// By its name: .tsession or .xml.
[[nodiscard]] bool is_session(const std::filesystem::path& path);

/// Sources are stored relative to the file. Both throw transport::Error, naming it and the cause.
[[nodiscard]] Session read_session(const std::filesystem::path& path);
void write_session(const Session& session, const std::filesystem::path& path);

}  // namespace terascope::app
