#pragma once

#include <functional>

#include "transport/text/columns/rows.hpp"

namespace terascope::transport::text {

/// Removes the first line from `text` and returns it, trimmed. Throws Fault if it is too long.
std::string_view take_line(std::string_view& text);

/// Removes `text` up to the first of `stops` that has no backslash before it, and returns that part
/// with its escapes undone; in `unescaped`, if it had any.
std::string_view take_until(std::string_view& text, std::string_view stops,
                            std::deque<std::string>& unescaped);

/// A format with a row on each line that is not blank or a comment.
class LineSyntax final : public RowSyntax {
public:
    /// Adds the line's cells to the batch. Throws Fault.
    using Split = std::function<void(std::string_view line, Batch& batch)>;

    LineSyntax(std::size_t columns, char comment, Split split)
        : columns_(columns), comment_(comment), split_(std::move(split)) {}

    [[nodiscard]] std::size_t cut(std::string_view text, std::size_t wanted) const override;
    [[nodiscard]] std::unique_ptr<RowReader> reader(std::string_view chunk) const override;

private:
    class Reader;

    std::size_t columns_;
    char comment_;
    Split split_;
};

}  // namespace terascope::transport::text
