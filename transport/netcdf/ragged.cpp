#include <algorithm>
#include <numeric>

#include "transport/array/lazy.hpp"
#include "transport/netcdf/conventions.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

/// How the rows of one dimension refer to the places of another.
struct RaggedLink {
    std::string by;  ///< The variable that says so.
    std::size_t instances = 0;
    std::size_t samples = 0;
    IntegerReader places;
};

std::optional<std::size_t> dimension_named(const Grids& grids, const std::string& name) {
    const auto found = std::ranges::find(grids.dimensions, name, &GridDimension::name);
    return found == grids.dimensions.end() ? std::nullopt
                                           : std::optional<std::size_t>(found - grids.dimensions.begin());
}

/// From the number of consecutive samples that each instance has.
IntegerReader places_from_counts(const ArrayField& counts, std::uint64_t size) {
    const Lazy<std::vector<std::int64_t>> ends([counts, size] {
        std::vector<std::int64_t> sums = integers_of(counts.read(Box::whole({size})));
        std::int64_t sum = 0;
        for (std::int64_t& count : sums) {
            count = sum =
                std::min<std::int64_t>(sum + std::clamp<std::int64_t>(count, 0, max_cells), max_cells);
        }
        return sums;
    });
    return [ends](const Box& box) {
        const std::vector<std::int64_t>& all = ends();
        std::vector<std::int64_t> places(box.cells());
        std::iota(places.begin(), places.end(), box.start.front());
        auto owner = std::ranges::upper_bound(all, static_cast<std::int64_t>(box.start.front()));
        for (std::int64_t& place : places) {
            owner = std::find_if(owner, all.end(), [&](std::int64_t end) { return end > place; });
            place = owner - all.begin();
        }
        return places;
    };
}

/// From an index into a grid, the place along an axis of `size` whose neighbours are `stride` apart.
IntegerReader places_from_indices(const ArrayField& indices, std::int64_t stride, std::int64_t size,
                                  bool slowest) {
    return [=](const Box& box) {
        std::vector<std::int64_t> places = integers_of(indices.read(box));
        for (std::int64_t& place : places) {
            if (place >= 0) {
                place = slowest ? place / stride : place / stride % size;
            }
        }
        return places;
    };
}

/// Indexed links come first, so that a station's variables pass through its profiles to their samples.
std::vector<RaggedLink> ragged_links(const Grids& grids, const std::vector<Variable>& variables) {
    std::vector<RaggedLink> links;
    for (const Variable& variable : variables) {
        if (variable.axes.size() != 1 || variable.column.kind != Kind::number ||
            !is_integer(variable.column.type)) {
            continue;
        }
        const std::size_t own = variable.axes.front();
        const Attributes& attributes = variable.attributes;
        if (attributes.contains("sample_dimension")) {
            if (const auto samples = dimension_named(grids, attributes.text("sample_dimension"))) {
                links.push_back({variable.column.name, own, *samples,
                                 places_from_counts(variable.field, grids.dimensions[own].size)});
            }
        }
        Axes targets;
        for (const std::string& name :
             attributes.words(attributes.contains("compress") ? "compress" : "instance_dimension")) {
            targets.push_back(dimension_named(grids, name).value_or(own));
        }
        const Shape shape = grids.shape_of(targets);
        if (std::ranges::count(targets, own) != 0 || cells_in(shape) == 0 || cells_in(shape) > max_cells) {
            continue;
        }
        for (std::size_t axis = 0; axis < targets.size(); ++axis) {
            links.insert(links.begin(), {variable.column.name, targets[axis], own,
                                         places_from_indices(variable.field, strides_of(shape)[axis],
                                                             shape[axis], axis == 0)});
        }
    }
    return links;
}

}  // namespace

void join_ragged_arrays(const Grids& grids, std::vector<Variable>& variables) {
    constexpr std::uint64_t most_instances = 1U << 28U;  // Each of their variables is read whole.
    for (const RaggedLink& link : ragged_links(grids, variables)) {
        const GridDimension& instances = grids.dimensions[link.instances];
        for (std::size_t index = 0, end = variables.size(); index < end; ++index) {
            if (variables[index].axes != Axes{link.instances} || variables[index].column.name == link.by ||
                link.instances == link.samples || instances.size > most_instances) {
                continue;
            }
            Variable copy = variables[index];
            copy.axes = {link.samples};
            copy.field = looked_up(copy.field, instances.size, link.places);
            copy.column.repeats =
                std::max<std::uint64_t>(
                    grids.dimensions[link.samples].size / std::max<std::uint64_t>(instances.size, 1), 1) *
                copy.column.repeats;
            copy.note(Note::Topic::broadcast,
                      fmt::format("repeated for each {} of a {}, as \"{}\" says",
                                  grids.dimensions[link.samples].name, instances.name, link.by));
            variables.push_back(std::move(copy));
        }
    }
}

}  // namespace terascope::transport
