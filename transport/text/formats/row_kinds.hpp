#pragma once

#include <span>

#include "transport/text/formats/sample.hpp"

namespace terascope::transport::text {

/// A line of dashes under a header.
[[nodiscard]] bool is_rule(const Record& record);

/// "kg" for "[kg]" or "(kg)".
[[nodiscard]] std::string_view without_brackets(std::string_view text);

/// Tells titles, headings and units from data, by what they have in the value columns: those that
/// hold numbers, dates or logicals in the later rows of the sample. Rows count from its start.
class RowKinds {
public:
    /// Must not outlive either argument.
    RowKinds(const Sample& sample, const Interpreter& interpret);

    [[nodiscard]] bool has_values(std::size_t column) const { return has_values_[column]; }
    [[nodiscard]] bool is_data(std::size_t row) const;
    /// A title, a row of group names or a "key:, value" line. The last row is never one.
    [[nodiscard]] bool is_title(std::size_t row) const;
    [[nodiscard]] bool is_all_headings(const Record& record) const;
    /// Words without numbers over the values, and nothing much over the text.
    [[nodiscard]] bool is_units(const Record& record) const;

private:
    [[nodiscard]] Form form_at(const Record& record, std::size_t column) const;
    [[nodiscard]] std::size_t count_in_value_columns(const Record& record, Forms set) const;
    /// Headings that are numbers: rising years, dates or wavelengths, or pandas' 0, 1, 2.
    [[nodiscard]] bool counts_up(const Record& record) const;
    /// Whether it is as wide as a header could be.
    [[nodiscard]] bool fits(const Record& record) const;

    std::span<const Record> rows_;
    std::size_t width_;
    const Interpreter& interpret_;
    Interpreter plain_{{}};
    std::vector<bool> has_values_;
};

}  // namespace terascope::transport::text
