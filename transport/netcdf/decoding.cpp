#include <netcdf.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "transport/netcdf/conventions.hpp"
#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

ValueType unsigned_twin(ValueType type) {
    return static_cast<ValueType>(static_cast<unsigned>(type) | 1U);
}

class DecodingReader {
public:
    explicit DecodingReader(Variable& variable)
        : variable_(variable),
          attributes_(variable.attributes),
          decoding_(variable.decoding),
          declared_(variable.decoding.stored) {}

    void read_sign() {
        if (!is_integer(declared_) || unsigned_twin(declared_) == declared_) {
            return;
        }
        const auto [low, high] = declared_limits();
        // Before _Unsigned, a valid range above 127 was the way to mark unsigned bytes.
        const bool by_range = declared_ == ValueType::int8 && !attributes_.contains("_Unsigned") &&
                              low >= 0 && high > 127 && high <= 255 && !limits_are_unpacked();
        if (by_range || ::strcasecmp(attributes_.text("_Unsigned").c_str(), "true") == 0) {
            decoding_.stored = unsigned_twin(declared_);
            variable_.note(Note::Topic::read,
                           fmt::format("unsigned, as its {} says", by_range ? "valid range" : "_Unsigned"));
        }
    }

    void read_packing() {
        const double scale = attributes_.number("scale_factor").value_or(1);
        const double offset = attributes_.number("add_offset").value_or(0);
        if (!std::isfinite(scale) || !std::isfinite(offset) || scale == 0) {
            variable_.note(
                Note::Topic::suspect,
                fmt::format("not unpacked: its scale_factor is {} and its add_offset {}", scale, offset));
            return;
        }
        decoding_.scale = scale;
        decoding_.offset = offset;
        if (decoding_.packed()) {
            variable_.note(Note::Topic::unpacked,
                           fmt::format("stored {} × {} + {}", name_of(decoding_.stored), scale, offset));
        }
    }

    void read_markers(bool default_fill) {
        for (const char* name : {"_FillValue", "missing_value"}) {
            for (const long double number : attributes_.numbers(name)) {
                add_marker(with_sign(number), fmt::format("its {}", name), true);
            }
        }
        // Every byte may be data, and the signed default lies among an unsigned variable's data.
        if (default_fill && !attributes_.contains("_FillValue") && size_of(declared_) > 1 &&
            declared_ == decoding_.stored) {
            static constexpr std::array<long double, 10> fills{
                NC_FILL_BYTE, NC_FILL_UBYTE, NC_FILL_SHORT,  NC_FILL_USHORT, NC_FILL_INT,
                NC_FILL_UINT, NC_FILL_INT64, NC_FILL_UINT64, NC_FILL_FLOAT,  NC_FILL_DOUBLE};
            add_marker(fills.at(static_cast<std::size_t>(declared_)),
                       "NetCDF's default fill, in cells never written", !variable_.column.coordinate);
        }
    }

    void read_limits() {
        auto [low, high] = declared_limits();
        if (std::isinf(low) && std::isinf(high)) {
            return;
        }
        const bool unpacked = limits_are_unpacked();
        if (!unpacked) {
            low = std::isinf(low) ? low : static_cast<double>(with_sign(low));
            high = std::isinf(high) ? high : static_cast<double>(with_sign(high));
        }
        if (!(low <= high)) {
            variable_.note(Note::Topic::suspect,
                           fmt::format("its valid range, {} to {}, is empty and is ignored", low, high));
            return;
        }
        variable_.note(Note::Topic::masked,
                       fmt::format("{}values outside its valid range, {:.9g} to {:.9g}",
                                   decoding_.packed() && !unpacked ? "stored " : "", low, high));
        if (unpacked) {
            const auto stored = [&](double limit) {
                return std::round((limit - decoding_.offset) / decoding_.scale);
            };
            std::tie(low, high) = std::minmax({stored(low), stored(high)});
        }
        const auto as_stored = [&](double limit) -> double {
            const volatile auto single = static_cast<float>(limit);  // GCC 12 vectorises the rounding away.
            return declared_ == ValueType::float32 ? single : limit;
        };
        decoding_.valid_min = as_stored(low);
        decoding_.valid_max = as_stored(high);
    }

private:
    [[nodiscard]] std::pair<double, double> declared_limits() const {
        if (const auto range = attributes_.numbers("valid_range"); range.size() == 2) {
            return {static_cast<double>(range[0]), static_cast<double>(range[1])};
        }
        return {attributes_.number("valid_min").value_or(-HUGE_VAL),
                attributes_.number("valid_max").value_or(HUGE_VAL)};
    }

    /// Limits of packed integers that are written as floats are in the unpacked units.
    [[nodiscard]] bool limits_are_unpacked() const {
        return is_integer(declared_) && decoding_.packed() &&
               std::ranges::any_of(std::array{"valid_range", "valid_min", "valid_max"},
                                   [&](const char* name) {
                                       const auto found = attributes_.find(name);
                                       return found != attributes_.end() && !found->second.numbers.empty() &&
                                              !is_integer(found->second.type);
                                   });
    }

    /// The attributes of an unsigned variable in a signed type are signed too.
    [[nodiscard]] long double with_sign(long double number) const {
        const auto bits = static_cast<int>(8 * size_of(declared_));
        return decoding_.stored != declared_ && number < 0 && number >= -std::ldexp(1.0L, bits - 1)
                   ? number + std::ldexp(1.0L, bits)
                   : number;
    }

    /// A number that the stored type cannot hold, such as NaN among shorts, marks nothing.
    void add_marker(long double number, std::string_view reason, bool report) {
        visit_type(decoding_.stored, [&]<typename Stored>(Stored) {
            using Limits = std::numeric_limits<Stored>;
            const long double slack = Limits::is_integer ? 1 : 1 + 1e-8L;  // The largest float, as printed.
            if (!(number >= slack * Limits::lowest() && number <= slack * Limits::max()) ||
                (Limits::is_integer && number != std::trunc(number))) {
                return;
            }
            const auto stored = static_cast<Stored>(number);
            if (std::ranges::count(decoding_.markers, Decoding::marker(stored)) == 0) {
                decoding_.markers.push_back(Decoding::marker(stored));
                if (report) {
                    variable_.note(Note::Topic::masked, fmt::format("{} is {}", +stored, reason));
                }
            }
        });
    }

    Variable& variable_;
    const Attributes& attributes_;
    Decoding& decoding_;
    ValueType declared_;
};

}  // namespace

void apply_decoding(Variable& variable, bool default_fill) {
    DecodingReader reader(variable);
    reader.read_packing();
    reader.read_sign();
    reader.read_markers(default_fill);
    reader.read_limits();
}

}  // namespace terascope::transport
