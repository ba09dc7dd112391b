#include "transport/table/values.hpp"

#include <algorithm>
#include <array>

namespace terascope::transport {

std::shared_ptr<const Decoding> plain_decoding(ValueType type) {
    static const auto decodings = [] {
        std::array<std::shared_ptr<const Decoding>, static_cast<std::size_t>(ValueType::float64) + 1> all;
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] = std::make_shared<Decoding>(Decoding{.stored = static_cast<ValueType>(index)});
        }
        return all;
    }();
    return decodings.at(static_cast<std::size_t>(type));
}

std::shared_ptr<const Decoding> category_decoding() {
    static const auto decoding = std::make_shared<const Decoding>(
        Decoding{.stored = ValueType::int32, .markers = {Decoding::marker(std::int32_t{-1})}});
    return decoding;
}

ValuesBuffer::ValuesBuffer(std::size_t rows, std::shared_ptr<const Decoding> decoding, bool with_gaps) {
    const std::size_t data_size = rows * size_of(decoding->stored);
    const std::size_t gaps_size = with_gaps ? rows : 0;
    const std::shared_ptr<std::byte[]> bytes(new std::byte[data_size + gaps_size]);
    data = {bytes.get(), data_size};
    gaps = {reinterpret_cast<std::uint8_t*>(bytes.get() + data_size), gaps_size};
    std::ranges::fill(gaps, 0);
    values = {.owner = bytes,
              .data = data.data(),
              .rows = rows,
              .decoding = std::move(decoding),
              .gaps = with_gaps ? gaps.data() : nullptr};
}

}  // namespace terascope::transport
