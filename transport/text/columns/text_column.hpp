#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "transport/table/categories.hpp"
#include "transport/text/columns/store.hpp"

namespace terascope::transport::text {

/// One block of a text column, with a dictionary of its own, so that blocks can be made on all
/// threads and a column that nobody asks for is never merged. It points into a Store.
struct TextPage {
    std::span<std::int32_t> codes;  ///< Places among the texts; -1 is missing.
    std::span<const char> texts;    ///< Each is its hash, its size and its bytes.
    std::size_t distinct = 0;
};

class TextPageBuilder {
public:
    /// Unless `exact`, a page whose texts prove nearly all different stops looking for repeats, and
    /// leaves them to `merge_pages`.
    explicit TextPageBuilder(bool exact = false) : exact_(exact) {}

    /// The code of `text`, which is `distinct() - 1` if it is taken as new. Adds no row.
    std::int32_t code_of(std::string_view text);
    void add_row(std::int32_t code) { codes_.push_back(code); }
    [[nodiscard]] std::size_t distinct() const noexcept { return starts_.size(); }

    /// Leaves the builder empty.
    TextPage finish(Store& store);

private:
    void grow();
    std::int32_t append(std::string_view text, std::uint32_t hash);

    bool exact_;
    std::vector<std::int32_t> codes_;
    std::string texts_;
    std::vector<std::size_t> starts_;
    std::vector<std::uint64_t> slots_;
};

/// Gives the pages' texts one set of codes, in order of first appearance, and rewrites the pages in
/// those codes. All that grows with the column is in the Store.
[[nodiscard]] std::shared_ptr<const Categories> merge_pages(std::span<const TextPage> pages,
                                                            const std::shared_ptr<Store>& store);

}  // namespace terascope::transport::text
