#pragma once

#include <map>
#include <string>
#include <vector>

#include "transport/array/field.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport {

/// Places in Grids::dimensions, slowest first.
using Axes = std::vector<std::size_t>;

struct GridDimension {
    std::string name;
    std::uint64_t size = 0;
    bool named = true;  ///< False if the file gives only a length, and the name is ours.
    bool unlimited = false;
    Shape seams;  ///< Rising places where one file ends and the next begins. No read crosses them.
};

/// A variable, ready to be a column of any grid that has its dimensions.
struct GridColumn {
    Column column;
    std::string group = "/";
    Axes axes;
    ArrayField field;
    std::vector<Note> notes;  ///< Their subject is filled in later.

    [[nodiscard]] std::string path() const { return (group == "/" ? group : group + '/') + column.name; }
    void note(Note::Topic topic, std::string text) { notes.push_back({topic, {}, std::move(text)}); }
};

/// All that a file of arrays holds, or several such files.
struct Grids {
    std::string title;
    std::vector<GridDimension> dimensions;
    std::vector<GridColumn> columns;
    /// By group. They appear in the tables of that group and of those below it.
    std::map<std::string, std::vector<Note>> notes;

    [[nodiscard]] Shape shape_of(const Axes& axes) const;
    /// Whether it is the coordinate variable of its only dimension.
    [[nodiscard]] bool labels_dimension(const GridColumn& column) const;
    std::size_t add_dimension(GridDimension dimension);
    void leave_out(const std::string& group, std::string name, std::string reason);
};

}  // namespace terascope::transport
