#include "transport/hdf5/hdf5.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "transport/hdf5/datasets.hpp"
#include "transport/hdf5/frames/frames.hpp"
#include "transport/netcdf/conventions.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

bool is_scale(const Hdf5Node& node) {
    return node.dataset && !node.shape.empty() && node.attributes.text("CLASS") == "DIMENSION_SCALE";
}

/// The dimensions that a file declares as dimension scales.
class DeclaredDimensions {
public:
    DeclaredDimensions(const Hdf5Node& root, Grids& grids) : grids_(grids) {
        each_dataset(root, [&](const Hdf5Node& node) { declare(node); });
        each_dataset(root, [&](const Hdf5Node& node) { grow(node); });
    }

    [[nodiscard]] bool written_by_netcdf() const { return !by_netcdf_id_.empty(); }

    /// The dimension of one axis of a dataset, if it has one and its length agrees.
    [[nodiscard]] std::optional<std::size_t> of(const Hdf5Node& dataset, std::size_t axis) const {
        const auto lookup = [](const std::map<std::uint64_t, std::size_t>& map, std::uint64_t key) {
            return map.contains(key) ? std::optional(map.at(key)) : std::nullopt;
        };
        std::optional<std::size_t> found;
        if (axis < dataset.scales.size()) {
            found = lookup(by_address_, dataset.scales[axis]);
        } else if (axis == 0 && is_scale(dataset)) {
            found = lookup(by_address_, dataset.address);
        } else if (const auto ids = dataset.attributes.numbers("_Netcdf4Coordinates"); axis < ids.size()) {
            found = lookup(by_netcdf_id_, std::llround(ids[axis]));
        }
        return found && (grids_.dimensions[*found].unlimited ||
                         grids_.dimensions[*found].size == dataset.shape[axis])
                   ? found
                   : std::nullopt;
    }

private:
    static void each_dataset(const Hdf5Node& node, const std::function<void(const Hdf5Node&)>& visit) {
        for (const Hdf5Node& child : node.children) {
            child.dataset ? visit(child) : each_dataset(child, visit);
        }
    }

    void declare(const Hdf5Node& node) {
        if (!is_scale(node) || node.address == 0 || by_address_.contains(node.address)) {
            return;
        }
        const std::size_t dimension = grids_.add_dimension({node.name, node.shape.front()});
        by_address_[node.address] = dimension;
        if (const auto id = node.attributes.number("_Netcdf4Dimid")) {
            by_netcdf_id_[std::llround(*id)] = dimension;
        }
        grids_.dimensions[dimension].unlimited = node.growable;
    }

    /// An unlimited dimension is as long as its longest variable.
    void grow(const Hdf5Node& node) {
        for (std::size_t axis = 0; axis < node.shape.size(); ++axis) {
            if (const auto dimension = of(node, axis)) {
                std::uint64_t& size = grids_.dimensions[*dimension].size;
                size = std::max(size, node.shape[axis]);
            }
        }
    }

    Grids& grids_;
    std::map<std::uint64_t, std::size_t> by_address_;
    std::map<std::uint64_t, std::size_t> by_netcdf_id_;
};

/// The axis along which an array without dimensions has its rows, if its other axes are a vector in
/// each row. Empty if it is a grid. `lengths` are those of the 1-D datasets beside it.
std::optional<std::size_t> row_axis(const Shape& shape, const std::set<std::uint64_t>& lengths, bool alone) {
    constexpr std::uint64_t short_vector = 16;
    constexpr std::uint64_t long_vector = 4096;
    if (shape.size() < 2) {
        return std::nullopt;
    }
    const std::uint64_t width = cells_in({shape.begin() + 1, shape.end()});
    const bool first_listed = lengths.contains(shape.front());
    const bool last_listed = lengths.contains(shape.back());
    if (shape.size() > 2) {
        return first_listed && width <= short_vector && !last_listed ? std::optional(0) : std::nullopt;
    }
    if (first_listed && last_listed) {  // Its two coordinates, unless one is far too short for that.
        return width <= short_vector && shape[0] >= short_vector * width ? std::optional(0) : std::nullopt;
    }
    if (first_listed) {
        return width <= long_vector ? std::optional(0) : std::nullopt;
    }
    if (shape[0] <= short_vector && (last_listed || width >= short_vector * shape[0])) {
        return 1;
    }
    const bool tall = width <= short_vector || shape[0] >= (alone ? 2 : short_vector) * width + 1;
    return tall && width <= long_vector ? std::optional(0) : std::nullopt;
}

/// Turns the datasets of one group into variables.
class GroupReader {
public:
    GroupReader(const Hdf5Node& group, const DeclaredDimensions& declared, StoredFile& file)
        : group_(group), declared_(declared), file_(file) {
        for (const Hdf5Node& child : group.children) {
            datasets_ += child.shape.empty() ? 0 : 1;
            if (child.shape.size() == 1) {
                lengths_.insert(child.shape.front());
            }
        }
    }

    void add(const Hdf5Node& dataset) {
        if (dataset.attributes.text("NAME").starts_with(
                "This is a netCDF dimension but not a netCDF variable")) {
            return;
        }
        Shape shape = dataset.shape;
        std::vector<std::optional<std::size_t>> dimensions(shape.size());
        bool bare = true;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            dimensions[axis] = declared_.of(dataset, axis);
            if (dimensions[axis]) {
                shape[axis] = file_.grids.dimensions[*dimensions[axis]].size;
                bare = false;
            }
        }
        std::vector<Variable> variables = variables_in(dataset, shape, file_.grids, group_.path);
        // Records are a table of their own, unless they are complex numbers or NetCDF's.
        const bool records = bare && !shape.empty() && !variables.empty() &&
                             variables[0].column.name.starts_with('.') &&
                             !(variables.size() == 2 && variables[0].column.name == ".r");
        constexpr std::string_view disguise = "_nc4_non_coord_";
        const std::string name =
            dataset.name.substr(dataset.name.starts_with(disguise) ? disguise.size() : 0);
        for (Variable& variable : variables) {
            variable.group = records ? dataset.path : group_.path;
            variable.column.name = records ? variable.column.name.substr(1) : name + variable.column.name;
        }
        if (const auto rows = bare && !records ? row_axis(shape, lengths_, datasets_ == 1) : std::nullopt) {
            variables = split_rows(std::move(variables), shape, *rows);
            shape = {shape[*rows]};
            dimensions.resize(1);
        }
        const Axes axes = axes_for(records ? dataset.path : group_.path, shape, dimensions);
        for (Variable& variable : variables) {
            variable.axes = axes;
            file_.variables.push_back(std::move(variable));
        }
    }

private:
    static std::vector<Variable> split_rows(std::vector<Variable> variables, const Shape& shape,
                                            std::size_t rows) {
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if (axis == rows) {
                continue;
            }
            std::vector<Variable> split;
            for (const Variable& variable : variables) {
                std::ranges::move(elements_of(variable, axis < rows ? 0 : 1, shape[axis]),
                                  std::back_inserter(split));
                if (shape[axis] == 1) {
                    split.back().column.name = variable.column.name;
                }
            }
            variables = std::move(split);
        }
        return variables;
    }

    /// Axes without a declared dimension share one with those of the same length in their table.
    Axes axes_for(const std::string& table, const Shape& shape,
                  const std::vector<std::optional<std::size_t>>& declared) {
        Axes axes;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if (declared[axis]) {
                axes.push_back(*declared[axis]);
                continue;
            }
            auto& made = made_up_[table];
            const auto [first, last] = made.equal_range(shape[axis]);
            auto found = std::find_if(
                first, last, [&](const auto& entry) { return std::ranges::count(axes, entry.second) == 0; });
            if (found == last) {
                found = made.emplace(
                    shape[axis],
                    file_.grids.add_dimension({fmt::format("dim_{}", made.size()), shape[axis], false}));
            }
            axes.push_back(found->second);
        }
        return axes;
    }

    const Hdf5Node& group_;
    const DeclaredDimensions& declared_;
    StoredFile& file_;
    std::set<std::uint64_t> lengths_;
    std::size_t datasets_ = 0;
    std::map<std::string, std::multimap<std::uint64_t, std::size_t>> made_up_;
};

void add_group(const Hdf5Node& group, const DeclaredDimensions& declared, StoredFile& file) {
    if (add_vaex_table(group, file)) {
        return;
    }
    if (add_pandas_table(group, file)) {
        for (const Hdf5Node& child : group.children) {  // A key such as "df/extra".
            if (!child.dataset && child.name != "meta" && !child.name.starts_with("_i_")) {
                add_group(child, declared, file);
            }
        }
        return;
    }
    for (const std::string& link : group.links_out) {
        file.grids.leave_out(group.path, link, "it is a link to another file, or to nothing");
    }
    GroupReader reader(group, declared, file);
    for (const Hdf5Node& child : group.children) {
        child.dataset ? reader.add(child) : add_group(child, declared, file);
    }
}

}  // namespace

bool is_hdf5(std::string_view bytes) {
    // The signature follows a user block of 0, 512, 1024, ... bytes.
    for (std::size_t at = 0; at < bytes.size(); at = std::max<std::size_t>(2 * at, 512)) {
        if (bytes.substr(at).starts_with("\x89HDF\r\n\x1a\n")) {
            return true;
        }
    }
    return false;
}

std::shared_ptr<const Catalogue> open_hdf5(const std::filesystem::path& path, const ReadOptions& /*options*/,
                                           const OpenContext& context) {
    const Hdf5Node root = read_tree(std::make_shared<Hdf5File>(path), context.stop);
    StoredFile file;
    file.grids.title = root.attributes.text("title");
    const DeclaredDimensions declared(root, file.grids);
    file.netcdf = declared.written_by_netcdf() || root.attributes.contains("_NCProperties");
    add_group(root, declared, file);
    return apply_conventions(std::move(file));
}

}  // namespace terascope::transport
