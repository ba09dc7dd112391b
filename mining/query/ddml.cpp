#include <pugixml.hpp>
#include <sstream>

#include "mining/query/query.hpp"
#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

constexpr int ddml_version = 1;

/// Calls `visit(attribute, field)` for each single-valued reading option.
void for_each_read_option(auto& options, const auto& visit) {
    visit("delimiter", options.delimiter);
    visit("decimal", options.decimal);
    visit("header", options.header);
    visit("dateOrder", options.date_order);
    visit("encoding", options.encoding);
}

void set_if_any(pugi::xml_node node, const char* attribute, const std::string& value) {
    if (!value.empty()) {
        node.append_attribute(attribute) = value.c_str();
    }
}

// Texts are attributes, where XML keeps every space and line end.
void append_list(pugi::xml_node node, const char* element, const std::vector<std::string>& values,
                 const char* attribute = "value") {
    for (const std::string& value : values) {
        node.append_child(element).append_attribute(attribute) = value.c_str();
    }
}

std::vector<std::string> read_list(pugi::xml_node node, const char* element,
                                   const char* attribute = "value") {
    std::vector<std::string> values;
    for (const pugi::xml_node child : node.children(element)) {
        values.emplace_back(child.attribute(attribute).value());
    }
    return values;
}

void append_named(pugi::xml_node node, const char* element, const auto& entries, const char* attribute) {
    for (const auto& [name, value] : entries) {
        pugi::xml_node child = node.append_child(element);
        child.append_attribute("name") = name.c_str();
        child.append_attribute(attribute) = value.c_str();
    }
}

}  // namespace

// Saved sessions hold this element too, so its form must stay readable.
void write_scope(pugi::xml_node parent, const Scope& scope) {
    pugi::xml_node source = parent.append_child("Source");
    set_if_any(source, "table", scope.source.table);
    set_if_any(source, "filter", scope.where);
    set_if_any(source, "weight", scope.weight);
    for_each_read_option(scope.source.options, [&](const char* name, const std::string& value) {
        set_if_any(source, name, value);
    });
    append_list(source, "Location", scope.source.locations, "path");
    append_list(source, "Missing", scope.source.options.missing);
    append_list(source, "Text", scope.source.options.text);
    append_named(source, "Derived", scope.derived, "expression");
}

Scope read_scope(pugi::xml_node parent) {
    const pugi::xml_node source = parent.child("Source");
    Scope scope{
        .source = {.locations = read_list(source, "Location", "path"),
                   .table = source.attribute("table").value(),
                   .options = {.missing = read_list(source, "Missing"), .text = read_list(source, "Text")}},
        .where = source.attribute("filter").value(),
        .weight = source.attribute("weight").value()};
    for_each_read_option(scope.source.options, [&](const char* name, std::string& value) {
        value = source.attribute(name).value();
    });
    for (const pugi::xml_node derived : source.children("Derived")) {
        scope.derived.push_back({derived.attribute("name").value(), derived.attribute("expression").value()});
    }
    return scope;
}

std::string to_ddml(const Query& query) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("DDML");
    root.append_attribute("version") = ddml_version;
    pugi::xml_node node = root.append_child("Query");
    node.append_attribute("algorithm") = query.algorithm.c_str();
    write_scope(node, query.scope);
    append_list(node, "Column", query.columns);
    append_named(node, "Parameter", query.parameters, "value");
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

Query query_from_ddml(std::string_view text) {
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
        transport::fail("The query is not XML: {} at byte {}.", parsed.description(), parsed.offset);
    }
    const pugi::xml_node root = document.child("DDML");
    const pugi::xml_node node = root.child("Query");
    if (!node || root.attribute("version").as_int() != ddml_version) {
        transport::fail("The document is not a query in DDML version {}.", ddml_version);
    }
    Query query{node.attribute("algorithm").value(), read_scope(node), read_list(node, "Column"), {}};
    for (const pugi::xml_node parameter : node.children("Parameter")) {
        query.parameters[parameter.attribute("name").value()] = parameter.attribute("value").value();
    }
    return query;
}

}  // namespace terascope::mining
