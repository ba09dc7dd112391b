#pragma once

#include <deque>
#include <string>
#include <vector>

namespace terascope::transport {

/// The plain data in a Python pickle, in which pandas keeps its text and its column names. Nothing
/// in it is run: an object is only the list of what it was built from.
class Pickle {
public:
    struct Item {
        /// Texts, numbers and booleans, as text. Empty for None, NaN and everything else.
        std::string text;
        /// A list's or tuple's items, a dictionary's keys and values in turn, or an object's state.
        std::vector<const Item*> items;

        /// A dictionary's value; an empty Item if there is none.
        [[nodiscard]] const Item& operator[](std::string_view key) const;
        [[nodiscard]] std::vector<std::string> texts() const;
    };

    /// Throws Error if `bytes` is not a pickle.
    explicit Pickle(std::string_view bytes);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;

    [[nodiscard]] const Item& root() const noexcept { return *stack_.back(); }

private:
    bool read_value(unsigned char code);
    bool read_structure(unsigned char code);
    bool read_memory(unsigned char code);

    std::string_view take(std::uint64_t size);
    std::string_view line();
    std::uint64_t integer(std::size_t size);
    void push(std::string text = {});
    Item& top();
    std::size_t mark();
    /// Removes the items from `start` up.
    std::vector<const Item*> pop_from(std::size_t start);

    std::string_view rest_;
    std::deque<Item> all_;
    std::vector<Item*> stack_;
    std::vector<std::size_t> marks_;
    std::vector<Item*> memo_;
};

}  // namespace terascope::transport
