#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "transport/text/cells/cell.hpp"

namespace terascope::transport::text {

/// How many bytes before its end `short_decimal` reads of any cell.
inline constexpr std::size_t short_decimal_reach = 16;

/// Reads the commonest cells, such as -12.345, eight digits at a time and without a branch that
/// depends on the digits or the sign. Gives `number_in`'s value and form, or Form::word for any
/// cell that it leaves to that. Fifteen digits and their power of ten are exact in a double, so
/// one division rounds correctly.
template <char Mark>
[[gnu::always_inline]] inline Form short_decimal(std::string_view cell, double& value) noexcept {
    static constexpr std::array<double, 32> divisors = [] {
        std::array<double, 32> all{1, -1};
        for (std::size_t index = 2; index < all.size(); ++index) {
            all[index] = all[index - 2] * 10;
        }
        return all;
    }();
    // Sixteen bytes from `last + n` are a mask of the last n.
    static constexpr std::array<std::uint8_t, 32> last = [] {
        std::array<std::uint8_t, 32> all{};
        std::fill_n(all.begin() + 16, 16, 0xff);
        return all;
    }();
    const auto load = [](const void* place) {
        std::uint64_t word = 0;
        std::memcpy(&word, place, sizeof word);
        return word;
    };
    const auto eight_digits = [](std::uint64_t word) {
        word = (word * 2561 >> 8U) & 0x00ff00ff00ff00ffU;
        word = (word * 6553601 >> 16U) & 0x0000ffff0000ffffU;
        return word * 42949672960001U >> 32U;
    };
    constexpr std::uint64_t each = 0x0101010101010101U;

    if (std::endian::native != std::endian::little || cell.empty()) {
        return Form::word;
    }
    const std::size_t negative = cell[0] == '-' ? 1 : 0;
    const std::size_t size = cell.size() - negative;
    if (size - 1 >= 15) {
        return Form::word;
    }
    const char* end = cell.data() + cell.size();
    std::uint64_t high = (load(end - 16) ^ (each * '0')) & load(&last[size]);
    std::uint64_t low = (load(end - 8) ^ (each * '0')) & load(&last[size + 8]);
    // A bit for each of the sixteen bytes that is not a digit.
    const auto others_in = [](std::uint64_t word) {
        return (((word + each * 0x76) | word) & (each * 0x80)) * 0x0002040810204081U >> 56U;
    };
    const auto others = static_cast<std::uint32_t>(others_in(high) | others_in(low) << 8U);
    const bool leading_zero = cell[negative] == '0';
    if (others == 0) {
        const auto whole = static_cast<std::int64_t>(eight_digits(high) * 100'000'000 + eight_digits(low));
        value = static_cast<double>(whole) * divisors[negative];
        return leading_zero && size > 2 ? Form::word : Form::integer;
    }
    const std::size_t decimals = 15 - std::countr_zero(others);
    if ((others & (others - 1)) != 0 || *(end - 1 - decimals) != Mark || size == 1) {
        return Form::word;
    }
    // The digits before the mark move up by one byte, over it.
    const std::uint64_t high_stays = load(&last[decimals]);
    const std::uint64_t low_stays = load(&last[decimals + 8]);
    low = (low & low_stays) | ((low << 8U | high >> 56U) & ~low_stays);
    high = (high & high_stays) | (high << 8U & ~high_stays);
    const auto digits = static_cast<std::int64_t>(eight_digits(high) * 100'000'000 + eight_digits(low));
    value = static_cast<double>(digits) / divisors[2 * decimals + negative];
    const int unsure = int{decimals == 3} & int{size - 5 < 3} & int{!leading_zero};
    return static_cast<Form>(static_cast<int>(Mark == '.' ? Form::point : Form::comma) + unsure);
}

}  // namespace terascope::transport::text
