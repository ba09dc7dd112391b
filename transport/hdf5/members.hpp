#pragma once

#include "transport/array/field.hpp"
#include "transport/hdf5/library.hpp"

namespace terascope::transport {

/// One number or text within the elements of a dataset.
struct Hdf5Member {
    enum class Form : std::uint8_t {
        number,
        half_float,
        logical,
        labelled,
        fixed_text,
        free_text,
        unsupported
    };

    std::string name;  ///< What follows the dataset's name: "", ".energy" or ".p[0]".
    Form form = Form::unsupported;
    Decoding decoding;
    Labels labels;
    std::size_t size = 0;
    std::size_t offset = 0;
    /// Whether the file holds the member as `decoding` describes it. If one does not, the offsets
    /// of all may be other in the file.
    bool as_stored = false;

    /// For the library's own read: a type that holds this member, at `memory_offset`, and little else.
    Hdf5Handle memory_type;
    std::size_t memory_offset = 0;
};

/// Flattens records and arrays. Call it under `enter_hdf5`.
[[nodiscard]] std::vector<Hdf5Member> members_of(hid_t type);

}  // namespace terascope::transport
