#include "mining/snap/picking.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "mining/executor/query_context.hpp"
#include "transport/support/hash.hpp"

namespace terascope::mining {
namespace {

template <typename Value, typename From>
std::string bytes_as(std::span<const From> values) {
    if constexpr (std::is_same_v<Value, From>) {
        return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
    } else {
        std::string bytes(values.size() * sizeof(Value), '\0');
        char* out = bytes.data();
        for (const From from : values) {
            const auto value = static_cast<Value>(from);
            std::memcpy(std::exchange(out, out + sizeof value), &value, sizeof value);
        }
        return bytes;
    }
}

}  // namespace

std::span<const std::uint64_t> Picker::row_numbers(const Slice& slice) {
    numbers_.resize(std::max(numbers_.size(), slice.size()));
    slice.row_numbers(numbers_.data());
    return {numbers_.data(), slice.size()};
}

Slice Picker::pick(const Slice& slice, const Pick& wanted) {
    if (!wanted.last_hash && !wanted.row_numbers) {
        return slice;
    }
    picked_.resize(std::max(picked_.size(), slice.size()));
    std::size_t count = 0;
    std::uint32_t index = 0;
    for (const std::uint64_t row : row_numbers(slice)) {
        picked_[count] = index++;
        count += (wanted.row_numbers ? std::ranges::binary_search(*wanted.row_numbers, row)
                                     : transport::seeded_hash(wanted.seed, row) <= *wanted.last_hash)
                     ? 1
                     : 0;
    }
    return slice.some({picked_.data(), count});
}

transport::Cells Picker::cells(const Slice& slice, std::size_t input, transport::ValueType type) {
    transport::Cells cells;
    transport::visit_type(type, [&](auto zero) {
        using Value = decltype(zero);
        if constexpr (std::is_integral_v<Value>) {
            integers_.resize(slice.size());
            cells.gaps.resize(slice.size());
            slice.integers(input, integers_.data(), cells.gaps.data());
            cells.bytes = bytes_as<Value, std::int64_t>(integers_);
            if (std::memchr(cells.gaps.data(), 1, cells.gaps.size()) == nullptr) {
                cells.gaps = std::vector<std::uint8_t>();
            }
        } else {
            cells.bytes =
                std::visit([](auto span) { return bytes_as<Value>(span); }, slice.numbers(input, scratch_));
        }
    });
    return cells;
}

Survey::Survey(Settings wanted, const Inputs& inputs)
    : extents(inputs.columns.size()), wanted_(std::move(wanted)) {
    for (const transport::Expression& column : inputs.columns) {
        fields_.emplace_back(column.column(), column.categories());
    }
}

void Survey::add(const Slice& slice) {
    const Slice picked = picker_.pick(slice, wanted_);
    if (picked.size() == 0) {
        return;
    }
    counts[static_cast<std::uint32_t>(slice.block())] += picked.size();
    for (std::size_t input = 0; input < fields_.size(); ++input) {
        transport::Field& field = fields_[input];
        field.measure(picker_.cells(picked, input, field.column.type), picked.size());
        extents[input] = field.extent;
    }
}

void Survey::absorb(Survey& other) {
    counts.merge(other.counts);
    for (std::size_t input = 0; input < extents.size(); ++input) {
        extents[input].merge(other.extents[input]);
    }
}

Extract::Extract(Settings wanted, const Inputs& inputs) : wanted_(std::move(wanted)) {
    for (const transport::Expression& column : inputs.columns) {
        types_.push_back(column.column().type);
    }
}

std::size_t Extract::slice_rows() const {
    constexpr std::size_t cells_in_batch = 1U << 18U;
    return std::clamp<std::size_t>(cells_in_batch / std::max<std::size_t>(types_.size(), 1), 256, 65'536);
}

void Extract::add(const Slice& slice) {
    const Slice picked = picker_.pick(slice, wanted_);
    if (picked.size() == 0) {
        return;
    }
    transport::Batch batch{picked.size()};
    for (std::size_t input = 0; input < types_.size(); ++input) {
        batch.columns.push_back(picker_.cells(picked, input, types_[input]));
    }
    batches_.emplace(slice.block(), std::move(batch));
    if (wanted_.row_numbers) {
        std::ranges::copy(picker_.row_numbers(picked), std::back_inserter(row_numbers_));
    }
}

void Extract::absorb(Extract& other) {
    for (auto& [block, batch] : other.batches_) {
        batches_.emplace(block, std::move(batch));
    }
    std::ranges::copy(other.row_numbers_, std::back_inserter(row_numbers_));
}

std::vector<transport::Batch> Extract::take_batches() {
    std::vector<transport::Batch> batches;
    batches.reserve(batches_.size());
    for (auto& [block, batch] : batches_) {
        batches.push_back(std::move(batch));
    }
    return batches;
}

std::vector<std::uint64_t> Extract::take_row_numbers() {
    std::ranges::sort(row_numbers_);
    return std::move(row_numbers_);
}

ChosenColumns::ChosenColumns(const Query& query, const QueryContext& context) : texts(query.columns) {
    if (texts.empty()) {
        for (const transport::Column& column : context.source().table().columns) {
            texts.push_back(column.name);
        }
        for (const transport::Definition& derived : query.scope.derived) {
            if (std::ranges::find(texts, derived.name) == texts.end()) {
                texts.push_back(derived.name);
            }
        }
    }
    for (const std::string& text : texts) {
        const transport::Expression column = context.compile(text);
        fields.emplace_back(column.column(), column.categories());
    }
}

std::vector<std::uint32_t> blocks_in_order(const transport::Source& source) {
    std::vector<std::uint32_t> blocks(source.blocks());
    std::iota(blocks.begin(), blocks.end(), 0);
    return blocks;
}

}  // namespace terascope::mining
