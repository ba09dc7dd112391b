#pragma once

#include <functional>
#include <string>

#include "transport/array/array.hpp"
#include "transport/table/categories.hpp"

namespace terascope::transport {

/// The values of one variable, by box. Cheap to copy, and safe to use from several threads.
struct ArrayField {
    std::function<Values(const Box&)> read;
    Shape chunk;                                                    ///< As Array::chunk.
    std::function<std::shared_ptr<const Categories>()> categories;  ///< Set if the values are codes.
};

/// The number at `offset` in each element.
[[nodiscard]] ArrayField number_field(std::shared_ptr<const Array> array, std::size_t offset,
                                      Decoding decoding);

/// The same bytes, decoded otherwise.
[[nodiscard]] ArrayField with_decoding(ArrayField field, Decoding decoding);

/// Floats from 16-bit floats, which `bits` gives as uint16.
[[nodiscard]] ArrayField half_float_field(ArrayField bits);

/// The field with one axis fewer, at `index` along it.
[[nodiscard]] ArrayField slice_of(const ArrayField& field, std::size_t axis, std::uint64_t index);

/// Gives an integer for each cell of a box.
using IntegerReader = std::function<std::vector<std::int64_t>(const Box&)>;

/// The integers of `values`, with -1 where they are missing.
[[nodiscard]] std::vector<std::int64_t> integers_of(const Values& values);
[[nodiscard]] std::vector<double> doubles_of(const Values& values);

/// Each cell shows one of the `size` values of a 1-D `list`; it is missing if its place is not there.
[[nodiscard]] ArrayField looked_up(const ArrayField& list, std::uint64_t size, IntegerReader places);

/// 0, 1, 2, ... along one axis.
[[nodiscard]] ArrayField index_field();

/// `values`, missing also where `gaps` has a non-zero byte.
[[nodiscard]] Values with_gaps(Values values, std::vector<std::uint8_t> gaps);

/// `text` if it is UTF-8. Otherwise bytes past ASCII are written as "\xfc", which keeps texts apart.
[[nodiscard]] std::string readable(std::string_view text);

using TextSink = std::function<void(std::string_view)>;
/// Gives the text of each cell of a box, in row order.
using TextReader = std::function<void(const Box&, const TextSink&)>;

/// Categories, found by a scan on first use. Empty text is missing.
[[nodiscard]] ArrayField text_field(const Shape& shape, const Shape& chunk, TextReader texts);

/// Cuts `bytes` into `count` texts of one width, without their padding.
void split_padded(const Values& bytes, std::size_t count, const TextSink& sink);

using Labels = std::vector<std::pair<std::int64_t, std::string>>;

/// Categories from integers and their labels, which are asked for on first use. An integer without
/// a label is missing.
[[nodiscard]] ArrayField labelled_field(ArrayField integers, std::function<Labels()> labels);

}  // namespace terascope::transport
