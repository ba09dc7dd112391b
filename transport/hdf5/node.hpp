#pragma once

#include <stop_token>

#include "transport/hdf5/library.hpp"
#include "transport/netcdf/variable.hpp"

namespace terascope::transport {

/// A group or a dataset, without its values.
struct Hdf5Node {
    std::shared_ptr<const Hdf5File> file;
    std::string name;
    std::string path;
    std::uint64_t address = 0;
    Attributes attributes;

    std::vector<Hdf5Node> children;      ///< In order of creation where that is known, or else by name.
    std::vector<std::string> links_out;  ///< Links to other files, or to nothing.

    bool dataset = false;
    Shape shape;
    bool growable = false;  ///< Along its first axis.
    Shape scales;           ///< For each axis, the address of its dimension scale or 0; may be empty.

    /// Null if there is none. `below` may have several parts, as in "a/b".
    [[nodiscard]] const Hdf5Node* find(std::string_view below) const;
    /// As `find`, but throws Error unless it is a dataset of this rank.
    [[nodiscard]] const Hdf5Node& dataset_at(std::string_view below, std::size_t rank) const;
};

/// The root group and all below it.
[[nodiscard]] Hdf5Node read_tree(const std::shared_ptr<const Hdf5File>& file, const std::stop_token& stop);

}  // namespace terascope::transport
