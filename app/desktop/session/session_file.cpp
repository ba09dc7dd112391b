#include "app/desktop/session/session_file.hpp"

#include <strings.h>

#include <pugixml.hpp>

#include "app/desktop/session/figure.hpp"
#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {
namespace {

namespace fs = std::filesystem;
using transport::fail;

constexpr int session_version = 1;
constexpr std::uintmax_t max_session_bytes = 16U << 20U;

bool is_path(const std::string& location) {
    return !location.starts_with(transport::demo_location) && location.find("://") == std::string::npos;
}

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

/// Empty attributes are left out.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes = {}) {
    pugi::xml_node node = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        if (!value.empty()) {
            node.append_attribute(key) = value.c_str();
        }
    }
    return node;
}

mining::Scope relative_to(const fs::path& folder, mining::Scope scope) {
    for (std::string& location : scope.source.locations) {
        if (is_path(location)) {
            const fs::path full = fs::absolute(location);
            location =
                (fs::weakly_canonical(full.parent_path()) / full.filename()).lexically_proximate(folder);
        }
    }
    return scope;
}

std::vector<transport::Definition> read_definitions(pugi::xml_node parent, const char* name) {
    std::vector<transport::Definition> definitions;
    for (const pugi::xml_node node : parent.children(name)) {
        definitions.push_back({node.attribute("name").value(), node.attribute("expression").value()});
    }
    return definitions;
}

std::vector<std::string> read_values(pugi::xml_node parent, const char* name) {
    std::vector<std::string> values;
    for (const pugi::xml_node node : parent.children(name)) {
        values.emplace_back(node.attribute("value").value());
    }
    return values;
}

mining::Scope found_from(const fs::path& folder, mining::Scope scope) {
    if (scope.source.locations.empty() || std::ranges::count(scope.source.locations, "") > 0) {
        fail("it names no source.");
    }
    for (std::string& location : scope.source.locations) {
        location = is_path(location) ? (folder / location).lexically_normal().string() : location;
    }
    return scope;
}

double read_number(pugi::xml_node node, const char* name) {
    const auto number = viz::parse_number(node.attribute(name).value());
    if (!number) {
        fail(R"(the {} of a <{}> is "{}", not a number.)", name, node.name(), node.attribute(name).value());
    }
    return *number;
}

void write_clause(pugi::xml_node parent, const Selection::Clause& clause) {
    const viz::Brush& brush = clause.brush;
    pugi::xml_node node = add_element(
        parent, "Clause",
        {{"pane", std::to_string(clause.pane)}, {"key", brush.key}, {"expression", brush.expression}});
    for (const std::string& column : brush.columns) {
        add_element(node, "Over", {{"value", column}});
    }
    for (const auto& [low, high] : brush.intervals) {
        add_element(node, "Interval", {{"low", viz::exact_text(low)}, {"high", viz::exact_text(high)}});
    }
    for (const viz::Point corner : brush.outline) {
        add_element(node, "Corner", {{"x", viz::exact_text(corner.x)}, {"y", viz::exact_text(corner.y)}});
    }
}

Selection::Clause read_clause(pugi::xml_node node) {
    viz::Brush brush{node.attribute("key").value(), node.attribute("expression").value(),
                     read_values(node, "Over")};
    for (const pugi::xml_node interval : node.children("Interval")) {
        brush.intervals.push_back({read_number(interval, "low"), read_number(interval, "high")});
    }
    for (const pugi::xml_node corner : node.children("Corner")) {
        brush.outline.push_back({read_number(corner, "x"), read_number(corner, "y")});
    }
    if (brush.outline.empty() ? brush.intervals.size() != brush.columns.size() : brush.columns.size() != 2) {
        fail("the shape of a <Clause> does not match its columns.");
    }
    return {node.attribute("pane").as_uint(), std::move(brush)};
}

SavedPane read_pane(pugi::xml_node node) {
    SavedPane saved{node.attribute("kind").value()};
    const std::unique_ptr<viz::Pane> trial = viz::pane_kind(saved.kind).make();
    for (const pugi::xml_node setting : node.children("Set")) {
        saved.settings.emplace_back(setting.attribute("name").value(), setting.attribute("value").value());
        trial->set(saved.settings.back().first, saved.settings.back().second);
    }
    return saved;
}

void read_layout(pugi::xml_node root, Session& session) {
    const auto weight = [](pugi::xml_node node) {
        return std::clamp(read_number(node, "weight"), 0.01, 100.0);
    };
    for (const pugi::xml_node row_node : root.children("Row")) {
        Layout::Row row{.weight = weight(row_node)};
        for (const pugi::xml_node node : row_node.children("Pane")) {
            const PaneId id = node.attribute("id").as_uint();
            if (id == 0 || id > 1'000'000 || session.panes.size() == max_panes ||
                !session.panes.emplace(id, read_pane(node)).second) {
                fail("it must have at most {} panes, each with an id of its own.", max_panes);
            }
            row.cells.push_back({id, weight(node)});
            session.layout.maximised = node.attribute("maximised").as_bool() ? id : session.layout.maximised;
        }
        if (!row.cells.empty()) {
            session.layout.rows.push_back(std::move(row));
        }
    }
}

Session parse_session(const fs::path& path) {
    std::error_code problem;
    if (const auto size = fs::file_size(path, problem); problem || size > max_session_bytes) {
        fail("{}.", problem ? problem.message() : "it is over 16 MiB, far more than a session takes");
    }
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_file(path.c_str()); !parsed) {
        fail("it is damaged at byte {} ({}).", parsed.offset, parsed.description());
    }
    const pugi::xml_node root = document.child("TeraScopeSession");
    const int version = root.attribute("version").as_int();
    if (version < 1) {
        fail("it is not a TeraScope session.");
    }
    if (version > session_version) {
        fail("it has version {}, and this TeraScope reads up to version {}. Open it with a newer one.",
             version, session_version);
    }
    Session session{
        .scope = found_from(fs::weakly_canonical(fs::absolute(path).parent_path()), mining::read_scope(root)),
        .named = read_definitions(root, "Named"),
        .measure = measure_named(root.attribute("ranking").as_string("pearson"))};
    read_layout(root, session);
    for (const pugi::xml_node clause : root.children("Clause")) {
        session.selection.clauses.push_back(read_clause(clause));
    }
    return session;
}

}  // namespace

const std::vector<std::string>& measure_names() {
    static const std::vector<std::string> names{"pearson", "spearman", "information", "change"};
    return names;
}

mining::Measure measure_named(std::string_view name) {
    const auto found = std::ranges::find(measure_names(), name);
    if (found == measure_names().end()) {
        fail(R"(There is no ranking "{}". The rankings are: {}.)", name, viz::joined(measure_names(), ", "));
    }
    return static_cast<mining::Measure>(found - measure_names().begin());
}

bool is_session(const fs::path& path) {
    const std::string extension = path.extension();
    return strcasecmp(extension.c_str(), session_extension.data()) == 0 ||
           strcasecmp(extension.c_str(), ".xml") == 0;
}

Session read_session(const fs::path& path) {
    try {
        return parse_session(path);
    } catch (const transport::Error& error) {
        fail("Cannot open the session {}: {}", path.string(), error.what());
    }
}

void write_session(const Session& session, const fs::path& path) {
    transport::OutputFile file(path, input_files(session.scope.source));
    pugi::xml_document document;
    const pugi::xml_node root =
        add_element(document.root(), "TeraScopeSession",
                    {{"version", std::to_string(session_version)},
                     {"ranking", measure_names()[static_cast<std::size_t>(session.measure)]}});
    write_scope(root, relative_to(fs::weakly_canonical(fs::absolute(path).parent_path()), session.scope));
    for (const Layout::Row& row : session.layout.rows) {
        const pugi::xml_node row_node = add_element(root, "Row", {{"weight", viz::exact_text(row.weight)}});
        for (const auto& [id, weight] : row.cells) {
            const SavedPane& pane = session.panes.at(id);
            const pugi::xml_node node =
                add_element(row_node, "Pane",
                            {{"id", std::to_string(id)},
                             {"kind", pane.kind},
                             {"weight", viz::exact_text(weight)},
                             {"maximised", id == session.layout.maximised ? "true" : ""}});
            for (const auto& [name, value] : pane.settings) {
                add_element(node, "Set", {{"name", name}, {"value", value}});
            }
        }
    }
    for (const Selection::Clause& clause : session.selection.clauses) {
        write_clause(root, clause);
    }
    for (const transport::Definition& named : session.named) {
        add_element(root, "Named", {{"name", named.name}, {"expression", named.text}});
    }
    if (!document.save_file(file.draft().c_str(), "  ")) {
        fail("Cannot write {}: the disk took only part of it.", path.string());
    }
    file.commit();
}

}  // namespace terascope::app
