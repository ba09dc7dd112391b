#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

namespace terascope::test {

/// The values one after another, most significant byte first.
template <typename... Numbers>
std::string big_endian(Numbers... numbers) {
    std::string all;
    const auto add = [&](auto number) {
        const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
        all.append(bytes.rbegin(), bytes.rend());
    };
    (add(numbers), ...);
    return all;
}

/// `cards` are KEY=VALUE, parted by spaces.
inline std::string fits_unit(std::string_view cards, std::string data = {}) {
    std::string header;
    while (!cards.empty()) {
        const std::string_view card = cards.substr(0, cards.find(' '));
        const std::string_view value = card.substr(card.find('=') + 1);
        header += fmt::format("{:<8}= {:<70}", card.substr(0, card.find('=')),
                              value[0] == '\'' ? std::string(value) : fmt::format("{:>20}", value));
        cards.remove_prefix(std::min(cards.size(), card.size() + 1));
    }
    header += "END";
    header.resize((header.size() + 2879) / 2880 * 2880, ' ');
    data.resize((data.size() + 2879) / 2880 * 2880, '\0');
    return header + data;
}

inline std::string fits_start() {
    return fits_unit("SIMPLE=T BITPIX=8 NAXIS=0");
}

/// `cards` start with TFIELDS.
inline std::string fits_table(std::size_t rows, std::string_view cards, const std::string& data,
                              std::string_view type = "BINTABLE", const std::string& heap = {}) {
    return fits_unit(fmt::format("XTENSION='{}' BITPIX=8 NAXIS=2 NAXIS1={} NAXIS2={} PCOUNT={} GCOUNT=1 {}",
                                 type, data.size() / rows, rows, heap.size(), cards),
                     data + heap);
}

}  // namespace terascope::test
