#include "transport/array/field.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "transport/array/lazy.hpp"
#include "transport/array/tiling.hpp"
#include "transport/support/error.hpp"
#include "transport/table/dictionary.hpp"
#include "transport/text/cells/input.hpp"

namespace terascope::transport {
namespace {

float from_half(std::uint16_t half) {
    constexpr std::uint32_t exponent = 0x7c00;
    const std::uint32_t sign = (half & 0x8000U) << 16U;
    const std::uint32_t rest = (half & 0x7fffU) << 13U;
    if ((half & exponent) == exponent) {
        return std::bit_cast<float>(sign | 0x7f800000U | rest);
    }
    return std::bit_cast<float>(sign | rest) * 0x1p112F;  // The difference of the exponents' biases.
}

struct LabelCodes {
    std::shared_ptr<Dictionary> dictionary = std::make_shared<Dictionary>();
    std::unordered_map<std::int64_t, std::int32_t> codes;
};

}  // namespace

ArrayField number_field(std::shared_ptr<const Array> array, std::size_t offset, Decoding decoding) {
    Shape chunk = array->chunk();
    const ByteRange part{offset, size_of(decoding.stored)};
    const auto read = [array = std::move(array), part](const Box& box) {
        Values values = array->read(box, part);
        values.rows /= part.size;
        return values;
    };
    return with_decoding({read, std::move(chunk)}, std::move(decoding));
}

ArrayField with_decoding(ArrayField field, Decoding decoding) {
    field.read = [read = std::move(field.read),
                  shared = std::make_shared<const Decoding>(std::move(decoding))](const Box& box) {
        Values values = read(box);
        values.decoding = shared;
        return values;
    };
    return field;
}

ArrayField half_float_field(ArrayField bits) {
    bits.read = [read = std::move(bits.read)](const Box& box) {
        const ValuesBuffer floats(box.cells(), plain_decoding(ValueType::float32));
        std::ranges::transform(integers_of(read(box)), floats.as<float>().begin(), from_half);
        return floats.values;
    };
    return bits;
}

ArrayField slice_of(const ArrayField& field, std::size_t axis, std::uint64_t index) {
    ArrayField slice = field;
    if (!slice.chunk.empty()) {
        slice.chunk.erase(slice.chunk.begin() + axis);
    }
    slice.read = [read = field.read, axis, index](Box box) {
        box.start.insert(box.start.begin() + axis, index);
        box.count.insert(box.count.begin() + axis, 1);
        return read(box);
    };
    return slice;
}

std::vector<std::int64_t> integers_of(const Values& values) {
    std::vector<std::int64_t> integers(values.rows);
    std::vector<std::uint8_t> gaps(values.rows);
    decode_integers(values, {0, values.rows}, integers.data(), gaps.data());
    for (std::size_t row = 0; row < values.rows; ++row) {
        integers[row] = gaps[row] != 0 ? -1 : integers[row];
    }
    return integers;
}

std::vector<double> doubles_of(const Values& values) {
    std::vector<double> doubles(values.rows);
    decode_doubles(values, {0, values.rows}, doubles.data());
    return doubles;
}

ArrayField looked_up(const ArrayField& list, std::uint64_t size, IntegerReader places) {
    const Lazy<Values> whole([list, size] { return list.read(Box::whole({size})); });
    const auto read = [whole, places = std::move(places)](const Box& box) {
        const Values& from = whole();
        const std::size_t width = size_of(from.decoding->stored);
        const ValuesBuffer to(box.cells(), from.decoding, true);
        std::ranges::fill(to.data, std::byte{});
        std::size_t row = 0;
        for (const std::uint64_t place : places(box)) {
            if (place >= from.rows || (from.gaps != nullptr && from.gaps[place] != 0)) {
                to.gaps[row] = 1;
            } else {
                std::memcpy(&to.data[row * width], from.data + place * width, width);
            }
            ++row;
        }
        return to.values;
    };
    return {.read = read, .categories = list.categories};
}

ArrayField index_field() {
    return {[](const Box& box) {
        ValuesBuffer buffer(box.cells(), plain_decoding(ValueType::int64));
        const auto indices = buffer.as<std::uint64_t>();
        std::iota(indices.begin(), indices.end(), box.start.front());
        buffer.values.origin = Values::Origin::generated;
        return buffer.values;
    }};
}

Values with_gaps(Values values, std::vector<std::uint8_t> gaps) {
    for (std::size_t row = 0; values.gaps != nullptr && row < values.rows; ++row) {
        gaps[row] |= values.gaps[row];
    }
    const auto both = std::make_shared<std::pair<std::shared_ptr<const void>, std::vector<std::uint8_t>>>(
        std::move(values.owner), std::move(gaps));
    values.gaps = both->second.data();
    values.owner = both;
    return values;
}

std::string readable(std::string_view text) {
    if (text::is_utf8(text)) {
        return std::string(text);
    }
    std::string escaped;
    for (const unsigned char byte : text) {
        escaped += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:x}", byte);
    }
    return escaped;
}

ArrayField text_field(const Shape& shape, const Shape& chunk, TextReader texts) {
    texts = [stored = std::move(texts)](const Box& box, const TextSink& sink) {
        stored(box, [&](std::string_view text) { text::is_utf8(text) ? sink(text) : sink(readable(text)); });
    };
    const Lazy<std::shared_ptr<const Dictionary>> dictionary([shape, chunk, texts] {
        auto found = std::make_shared<Dictionary>();
        const std::span chunks(&chunk, chunk.empty() ? 0 : 1);
        const Tiling tiling(shape, tile_for(shape, chunks, 1, BlockOrder::fastest));
        for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
            texts(tiling.box(tile), [&](std::string_view text) {
                if (!text.empty()) {
                    found->add(text);
                }
            });
        }
        return found;
    });
    const auto read = [dictionary, texts = std::move(texts)](const Box& box) {
        const Dictionary& known = *dictionary();
        const ValuesBuffer codes(box.cells(), category_decoding());
        texts(box, [&known, next = codes.as<std::int32_t>().begin()](std::string_view text) mutable {
            *next++ = known.find(text).value_or(-1);
        });
        return codes.values;
    };
    return {read, chunk, dictionary};
}

void split_padded(const Values& bytes, std::size_t count, const TextSink& sink) {
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t width = bytes.rows / count;
        std::string_view text(reinterpret_cast<const char*>(bytes.data) + index * width, width);
        text = text.substr(0, text.find('\0'));
        sink(text.substr(0, text.find_last_not_of(' ') + 1));
    }
}

ArrayField labelled_field(ArrayField integers, std::function<Labels()> labels) {
    const Lazy<LabelCodes> known([labels = std::move(labels)] {
        LabelCodes all;
        for (const auto& [value, text] : labels()) {
            all.codes[value] = all.dictionary->add(readable(text));
        }
        return all;
    });
    integers.categories = [known] { return known().dictionary; };
    integers.read = [known, read = std::move(integers.read)](const Box& box) {
        const auto& codes = known().codes;
        const ValuesBuffer out(box.cells(), category_decoding());
        std::ranges::transform(integers_of(read(box)), out.as<std::int32_t>().begin(),
                               [&](std::int64_t value) {
                                   const auto found = codes.find(value);
                                   return found != codes.end() ? found->second : -1;
                               });
        return out.values;
    };
    return integers;
}

}  // namespace terascope::transport
