#pragma once

#include <span>
#include <string>

#include "mining/summary/slice.hpp"
#include "transport/support/encoding.hpp"

namespace terascope::mining {

/// What a Summary lets out of the place where the data is.
enum class Release : std::uint8_t { totals, model, rows };

/// What a Summary is made from, besides its own settings.
struct Inputs {
    std::span<const transport::Expression> columns;  ///< Valid only while the Summary is being made.
    bool weighted = false;
};

/// Boils rows down. Any split of the rows, added and merged in any order, gives the same counts
/// and, up to rounding, the same sums.
class Summary {
public:
    virtual ~Summary() = default;

    /// The most rows that `add` takes. A query is cancelled between calls, so keep each to a few
    /// milliseconds. One Summary gets all slices of a block, in order.
    [[nodiscard]] virtual std::size_t slice_rows() const { return 4096; }
    virtual void add(const Slice& slice) = 0;
    /// Called after the last `add`, to put away whatever `add` kept in a working form.
    virtual void finish() {}

    /// `other` is of the same type and settings, is finished, and may be left empty.
    virtual void merge(Summary& other) = 0;
    [[nodiscard]] virtual std::string encode() const = 0;
    /// Replaces the state of a new Summary with what `encode` gave.
    virtual void decode(std::string bytes) = 0;
};

/// The base of every Summary. `Derived` has:
///
///     static constexpr std::string_view name;
///     static constexpr Release releases;
///     using Settings = ...;                      // any type that transport::encode takes
///     Derived(const Settings&, const Inputs&);
///     void absorb(Derived& other);               // the merge
///     void serialize(auto& archive);             // its state, without its settings
template <typename Derived>
class SummaryOf : public Summary {
public:
    void merge(Summary& other) final { static_cast<Derived&>(*this).absorb(static_cast<Derived&>(other)); }
    [[nodiscard]] std::string encode() const final {
        return transport::encode(static_cast<const Derived&>(*this));
    }
    void decode(std::string bytes) final {
        transport::decode_into(std::move(bytes), static_cast<Derived&>(*this));
    }
};

struct NoSettings {
    void serialize(auto& /*archive*/) {}
};

}  // namespace terascope::mining
