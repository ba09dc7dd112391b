#include "transport/text/columns/text_column.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "transport/support/error.hpp"

namespace terascope::transport::text {
namespace {

/// One of a TextPage's texts.
struct Entry {
    static constexpr std::size_t prefix = 2 * sizeof(std::uint32_t);

    explicit Entry(const char* start) {
        std::uint32_t size = 0;
        std::memcpy(&hash, start, sizeof hash);
        std::memcpy(&size, start + sizeof hash, sizeof size);
        text = {start + prefix, size};
    }
    [[nodiscard]] const char* end() const noexcept { return text.data() + text.size(); }

    std::uint32_t hash = 0;
    std::string_view text;
};

std::uint32_t hash_of(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
}

// A slot of a hash table is 0, or a hash above a code plus one.
std::uint64_t slot_for(std::uint32_t hash, std::size_t code) {
    return std::uint64_t{hash} << 32U | (code + 1);
}

std::int32_t code_in(std::uint64_t slot) {
    return static_cast<std::int32_t>(slot) - 1;
}

/// The slot that holds the code for which `matches`, or else the free one for it.
std::uint64_t& probe(std::span<std::uint64_t> slots, std::uint32_t hash, const auto& matches) {
    for (std::size_t place = hash;; ++place) {
        std::uint64_t& slot = slots[place & (slots.size() - 1)];
        if (slot == 0 || (slot >> 32U == hash && matches(code_in(slot)))) {
            return slot;
        }
    }
}

class MergedCategories final : public Categories {
public:
    MergedCategories(std::size_t most, std::shared_ptr<Store> store)
        : store_(std::move(store)),
          starts_(store_->allocate<const char*>(most)),
          slots_(store_->allocate<std::uint64_t>(std::bit_ceil(most + most / 2 + 1))) {}

    void add(const TextPage& page) {
        std::vector<std::int32_t> merged(page.distinct + 1, -1);
        // The table is far larger than any cache, so its slots are asked for well before they are needed.
        constexpr std::size_t lead = 16;
        const char* ahead = page.texts.data();
        const char* start = ahead;
        for (std::size_t step = 0; step < page.distinct + lead; ++step) {
            if (step < page.distinct) {
                const Entry coming(ahead);
                __builtin_prefetch(&slots_[coming.hash & (slots_.size() - 1)]);
                ahead = coming.end();
            }
            if (step >= lead) {
                const Entry entry(start);
                std::uint64_t& slot = slot_of(entry.text, entry.hash);
                if (slot == 0) {
                    slot = slot_for(entry.hash, size_);
                    starts_[size_++] = start;
                }
                merged[step - lead + 1] = code_in(slot);
                start = entry.end();
            }
        }
        for (std::int32_t& code : page.codes) {
            code = merged[code + 1];
        }
        store_->release(std::as_bytes(page.codes));
        store_->release(std::as_bytes(page.texts));
    }

    void release() const {
        store_->release(std::as_bytes(starts_));
        store_->release(std::as_bytes(slots_));
    }

    [[nodiscard]] std::size_t size() const override { return size_; }

    [[nodiscard]] std::string_view text(std::int32_t code) const override {
        if (static_cast<std::size_t>(code) >= size_) {
            throw std::out_of_range("no such category");
        }
        return Entry(starts_[code]).text;
    }

    [[nodiscard]] std::optional<std::int32_t> find(std::string_view text) const override {
        const std::uint64_t slot = slot_of(text, hash_of(text));
        return slot != 0 ? std::optional(code_in(slot)) : std::nullopt;
    }

private:
    [[nodiscard]] std::uint64_t& slot_of(std::string_view text, std::uint32_t hash) const {
        return probe(slots_, hash, [&](std::int32_t code) { return Entry(starts_[code]).text == text; });
    }

    std::shared_ptr<Store> store_;
    std::span<const char*> starts_;
    std::span<std::uint64_t> slots_;
    std::size_t size_ = 0;
};

}  // namespace

std::int32_t TextPageBuilder::code_of(std::string_view text) {
    const std::uint32_t hash = hash_of(text);
    if (!exact_ && starts_.size() >= 2048 && starts_.size() > codes_.size() - codes_.size() / 32) {
        return append(text, hash);
    }
    while (2 * starts_.size() >= slots_.size()) {
        grow();
    }
    std::uint64_t& slot =
        probe(slots_, hash, [&](std::int32_t code) { return Entry(&texts_[starts_[code]]).text == text; });
    if (slot == 0) {
        slot = slot_for(hash, append(text, hash));
    }
    return code_in(slot);
}

std::int32_t TextPageBuilder::append(std::string_view text, std::uint32_t hash) {
    starts_.push_back(texts_.size());
    const std::array<std::uint32_t, 2> prefix{hash, static_cast<std::uint32_t>(text.size())};
    texts_.append(reinterpret_cast<const char*>(prefix.data()), Entry::prefix).append(text);
    return static_cast<std::int32_t>(starts_.size() - 1);
}

void TextPageBuilder::grow() {
    std::vector<std::uint64_t> larger(std::max<std::size_t>(16, 4 * slots_.size()));
    for (const std::uint64_t slot : slots_) {
        if (slot != 0) {
            probe(larger, static_cast<std::uint32_t>(slot >> 32U), [](std::int32_t) { return false; }) = slot;
        }
    }
    slots_ = std::move(larger);
}

TextPage TextPageBuilder::finish(Store& store) {
    const auto codes = store.allocate<std::int32_t>(codes_.size());
    const auto texts = store.allocate<char>(texts_.size());
    std::ranges::copy(codes_, codes.begin());
    std::ranges::copy(texts_, texts.begin());
    store.release(std::as_bytes(codes));
    store.release(std::as_bytes(texts));
    const TextPage page{codes, texts, distinct()};
    codes_.clear();
    texts_.clear();
    starts_.clear();
    std::ranges::fill(slots_, 0);
    return page;
}

std::shared_ptr<const Categories> merge_pages(std::span<const TextPage> pages,
                                              const std::shared_ptr<Store>& store) {
    std::size_t most = 0;
    for (const TextPage& page : pages) {
        most += page.distinct;
    }
    if (most >= INT32_MAX) {
        fail("A text column has too many different values: the limit is about two billion.");
    }
    const auto categories = std::make_shared<MergedCategories>(most, store);
    for (const TextPage& page : pages) {
        categories->add(page);
    }
    categories->release();
    return categories;
}

}  // namespace terascope::transport::text
