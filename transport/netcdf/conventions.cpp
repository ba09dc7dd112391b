#include "transport/netcdf/conventions.hpp"

#include <algorithm>
#include <set>

#include "transport/grid/grid_catalogue.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

/// What variables say about each other, by name. A name may be written as a path.
struct References {
    std::set<std::string> coordinates;
    std::map<std::string, std::string> bounds;  ///< With the variable whose bounds they are.
    std::set<std::string> mesh;                 ///< Topologies, and the connectivities that they name.
    std::set<std::size_t> rotated_dimensions;

    explicit References(const std::vector<Variable>& variables) {
        const auto leaf = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
        std::set<std::string> rotations;
        for (const Variable& variable : variables) {
            if (variable.attributes.text("grid_mapping_name") == "rotated_latitude_longitude") {
                rotations.insert(variable.column.name);
            }
        }
        for (const Variable& variable : variables) {
            for (const std::string& name : variable.attributes.words("coordinates")) {
                coordinates.insert(leaf(name));
            }
            if (variable.attributes.text("cf_role").ends_with("_topology")) {
                mesh.insert(variable.column.name);
                for (const auto& attribute : variable.attributes) {
                    for (const std::string& name : variable.attributes.words(attribute.first)) {
                        if (attribute.first.ends_with("_connectivity")) {
                            mesh.insert(leaf(name));
                        } else if (attribute.first.ends_with("_coordinates")) {
                            coordinates.insert(leaf(name));
                        }
                    }
                }
            }
            for (const char* attribute : {"bounds", "climatology"}) {
                bounds[leaf(variable.attributes.text(attribute))] = variable.column.name;
            }
            if (rotations.contains(leaf(variable.attributes.text("grid_mapping")))) {
                rotated_dimensions.insert(variable.axes.begin(), variable.axes.end());
            }
        }
    }
};

/// Why a variable is no column; empty if it is one.
std::string reason_to_leave_out(const Variable& variable, const Grids& grids, const References& references) {
    const std::string& name = variable.column.name;
    const Shape shape = grids.shape_of(variable.axes);
    if (cells_in(shape) > max_cells) {
        fail("it is damaged, or too large: \"{}\" has more than {} values", name, with_commas(max_cells));
    }
    if (!shape.empty() && !grids.labels_dimension(variable)) {
        if (const auto owner = references.bounds.find(name); owner != references.bounds.end()) {
            return fmt::format("it holds the cell bounds of \"{}\"", owner->second);
        }
        if (shape.size() > 1 && shape.back() == 2 && (name.ends_with("_bnds") || name.ends_with("_bounds"))) {
            return "it holds cell bounds";
        }
    }
    if (variable.attributes.contains("grid_mapping_name")) {
        return "it describes the map projection";
    }
    if (references.mesh.contains(name) || variable.attributes.text("cf_role").ends_with("_connectivity")) {
        return "it describes the mesh";
    }
    if (shape.empty() && !variable.column.coordinate && variable.column.role == Role::none) {
        return "it is a single value";
    }
    return {};
}

/// The last dimension of a char variable is the length of its texts, unless numbers have it too.
void join_characters(StoredFile& file) {
    std::set<std::size_t> with_numbers;
    for (const Variable& variable : file.variables) {
        if (!variable.characters) {
            with_numbers.insert(variable.axes.begin(), variable.axes.end());
        }
    }
    for (Variable& variable : file.variables) {
        if (!variable.characters) {
            continue;
        }
        std::optional<std::uint64_t> length;
        Shape chunk = variable.field.chunk;
        if (!variable.axes.empty() && file.grids.dimensions[variable.axes.back()].named &&
            !with_numbers.contains(variable.axes.back())) {
            length = file.grids.dimensions[variable.axes.back()].size;
            variable.axes.pop_back();
            chunk.resize(std::min(chunk.size(), variable.axes.size()));
        }
        const auto texts = [read = variable.field.read, length](Box box, const TextSink& sink) {
            const std::size_t count = box.cells();
            if (length) {
                box.start.push_back(0);
                box.count.push_back(*length);
            }
            split_padded(read(box), count, sink);
        };
        set_categories(variable, text_field(file.grids.shape_of(variable.axes), chunk, texts));
    }
}

/// In a square matrix, m(x, x), the second x is a dimension of its own.
void separate_repeated_dimensions(StoredFile& file) {
    std::map<std::pair<std::size_t, std::ptrdiff_t>, std::size_t> twins;
    for (Variable& variable : file.variables) {
        const Axes stored = variable.axes;
        for (std::size_t axis = 0; axis < stored.size(); ++axis) {
            const auto earlier = std::count(stored.begin(), stored.begin() + axis, stored[axis]);
            if (earlier == 0) {
                continue;
            }
            const auto [twin, is_new] =
                twins.try_emplace({stored[axis], earlier}, file.grids.dimensions.size());
            if (is_new) {
                GridDimension dimension = file.grids.dimensions[stored[axis]];
                dimension.name += fmt::format("_{}", earlier + 1);
                file.grids.add_dimension(dimension);
            }
            variable.axes[axis] = twin->second;
        }
    }
}

/// v(obs, 3) beside plain variables of obs becomes v[0] to v[2], if nothing labels the short dimension.
void split_short_vectors(StoredFile& file) {
    constexpr std::uint64_t longest = 4;
    std::set<std::size_t> listed;
    std::set<std::size_t> labelled;
    for (const Variable& variable : file.variables) {
        if (variable.axes.size() == 1 && !variable.column.coordinate) {
            listed.insert(variable.axes.front());
        }
        if (variable.axes.size() != 2 || variable.column.coordinate || variable.column.role != Role::none) {
            labelled.insert(variable.axes.begin(), variable.axes.end());
        }
    }
    std::vector<Variable> split;
    for (Variable& variable : file.variables) {
        const Axes& axes = variable.axes;
        const std::uint64_t length = axes.size() == 2 ? file.grids.dimensions[axes[1]].size : 0;
        if (length > 1 && length <= longest && listed.contains(axes[0]) && !labelled.contains(axes[1])) {
            std::ranges::move(elements_of(variable, 1, length), std::back_inserter(split));
        } else {
            split.push_back(std::move(variable));
        }
    }
    file.variables = std::move(split);
}

void interpret(Variable& variable, const StoredFile& file, const References& references) {
    Column& column = variable.column;
    const Attributes& attributes = variable.attributes;
    const auto first_of = [&](const char* usual, const char* other) {
        return attributes.text(attributes.contains(usual) ? usual : other);
    };
    column.units = readable(first_of("units", "unit"));
    column.description = readable(first_of("long_name", "description"));
    const bool own_dimension = file.grids.labels_dimension(variable);
    column.coordinate = column.coordinate || own_dimension || references.coordinates.contains(column.name) ||
                        attributes.contains("cf_role");
    if (column.kind != Kind::number) {
        return;
    }
    apply_decoding(variable, file.netcdf);
    apply_meaning(variable, own_dimension && references.rotated_dimensions.contains(variable.axes.front()));
    column.type = variable.decoding.packed() ? ValueType::float64 : variable.decoding.stored;
    variable.field = with_decoding(std::move(variable.field), variable.decoding);
}

}  // namespace

std::shared_ptr<const Catalogue> apply_conventions(StoredFile file) {
    file.grids.title = readable(file.grids.title);
    join_characters(file);
    separate_repeated_dimensions(file);
    const References references(file.variables);
    for (Variable& variable : file.variables) {
        interpret(variable, file, references);
    }
    std::erase_if(file.variables, [&](const Variable& variable) {
        const std::string reason = reason_to_leave_out(variable, file.grids, references);
        if (!reason.empty()) {
            file.grids.leave_out(variable.group, variable.column.name, reason);
        }
        return !reason.empty();
    });
    split_short_vectors(file);
    join_ragged_arrays(file.grids, file.variables);
    for (GridColumn& column : file.variables) {
        column.column.name = readable(column.column.name);
        column.group = readable(column.group);
        file.grids.columns.push_back(std::move(column));
    }
    return std::make_shared<GridCatalogue>(std::move(file.grids));
}

}  // namespace terascope::transport
