#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "transport/table/source.hpp"

namespace terascope::transport {

/// A named derived column. It may use the definitions before it.
struct Definition {
    std::string name;
    std::string text;

    bool operator==(const Definition&) const = default;
    void serialize(auto& archive) { archive(name, text); }
};

/// The block that an Expression is evaluated on. Columns are numbered as in the Source.
class BlockInputs {
public:
    virtual ~BlockInputs() = default;

    /// Valid until the block is left. Fetches the page, so ask only for what is needed.
    [[nodiscard]] virtual const Values& values(std::size_t column) = 0;

    /// The remembered range of a column in this block. The first call for a page reads it.
    [[nodiscard]] virtual Range range(std::size_t column) = 0;
};

/// A formula over the columns of one Source. A copy is cheap and has working memory of its own:
/// give each thread one.
class Expression {
public:
    /// Text that is exactly a column's name is that column, whatever characters it has. Throws
    /// Error with the text, a caret under the mistake, and the nearest column's name.
    Expression(std::string_view text, const Source& source, std::span<const Definition> definitions = {});
    /// The same, and the result must be true or false.
    [[nodiscard]] static Expression filter(std::string_view text, const Source& source,
                                           std::span<const Definition> definitions = {});
    Expression(const Expression& other);
    Expression(Expression&& other) noexcept;
    Expression& operator=(Expression other) noexcept;
    ~Expression();

    /// Describes the result. Its name is the column's, the definition's, or else the text.
    [[nodiscard]] const Column& column() const noexcept;
    /// The texts of a result that is a category; otherwise null.
    [[nodiscard]] std::shared_ptr<const Categories> categories() const;
    /// The Source's column, if the formula is nothing more than that.
    [[nodiscard]] std::optional<std::size_t> plain_column() const noexcept;

    /// As `decode_numbers`, and with no copy for a plain column.
    [[nodiscard]] Numbers numbers(BlockInputs& block, Rows rows, Scratch& scratch);
    /// As `decode_integers`. The result's type must be an integer.
    void integers(BlockInputs& block, Rows rows, std::int64_t* out, std::uint8_t* gaps);

    /// Which of a block's `rows` rows pass a filter; a missing result does not. They may point into
    /// `list`. Where the remembered ranges show that all or none pass, no page is fetched.
    [[nodiscard]] Rows select(BlockInputs& block, std::size_t rows, std::vector<std::uint32_t>& list);

private:
    struct State;
    explicit Expression(std::unique_ptr<State> state) noexcept;
    std::unique_ptr<State> state_;
};

}  // namespace terascope::transport
