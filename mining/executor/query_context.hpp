#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "mining/executor/pacer.hpp"
#include "mining/executor/pass.hpp"
#include "mining/query/reply.hpp"
#include "transport/open/open.hpp"

namespace terascope::mining {

class Executor;
class Memo;
class OpenSource;

/// A Summary of some or all of a table.
template <typename Kind>
struct Scanned {
    std::shared_ptr<Kind> summary;
    std::uint64_t rows = 0;  ///< That pass the filter, of those seen.
    double share = 0;        ///< Of the table's rows, how much was seen.
};

/// Where a pass departs from the Query's Scope, or from all blocks.
struct PassOptions {
    std::optional<std::string> where;  ///< In place of the Scope's filter.
    bool weighted = true;              ///< Whether the Scope's weight applies.
    std::optional<std::vector<std::uint32_t>> blocks;
};

/// What an algorithm's driver works with. The driver runs on a thread of its own on rank 0, as
/// straight-line code: `open`, then a `run` for each pass. Calls throw transport::Error, or
/// transport::Cancelled once nobody waits for the result.
class QueryContext {
public:
    template <typename Kind>
    using OnPartial = std::function<void(const Scanned<Kind>&)>;

    QueryContext(Executor& executor, Memo& memo, Scope scope, Delivery delivery, std::stop_token stop,
                 std::function<void(Reply)> send);

    /// Opens the table that the Scope names. If it names none, the columns choose: `columns`, the
    /// filter and the weight together, or the default table if `columns` is empty.
    const transport::Source& open(std::span<const std::string> columns,
                                  transport::BlockOrder order = transport::BlockOrder::fastest);

    // These follow `open`.
    [[nodiscard]] const transport::Source& source() const noexcept { return table_->source(); }
    [[nodiscard]] const transport::Catalogue& catalogue() const noexcept { return *catalogue_; }
    [[nodiscard]] const transport::SourceFiles& files() const noexcept;
    [[nodiscard]] const Scope& scope() const noexcept { return scope_; }
    [[nodiscard]] transport::Expression compile(std::string_view column) const;

    /// Runs a pass of the Summary `Kind` over `columns`. While the client wants partial results,
    /// `on_partial` sees the Summary so far about ten times a second.
    template <typename Kind>
    Scanned<Kind> run(const std::vector<std::string>& columns, const typename Kind::Settings& settings = {},
                      const PassOptions& options = {}, const OnPartial<Kind>& on_partial = {}) {
        const auto typed = [](const Scanned<Summary>& any) {
            return Scanned<Kind>{std::static_pointer_cast<Kind>(any.summary), any.rows, any.share};
        };
        OnPartial<Summary> untyped;
        if (on_partial) {
            untyped = [&](const Scanned<Summary>& any) { on_partial(typed(any)); };
        }
        return typed(run_pass(Kind::name, transport::encode(settings), columns, options, untyped));
    }

    /// A few blocks from all over the table, about `values` values of `columns` columns, for a first
    /// picture. Empty if the client wants no partial results, or the table is hardly larger.
    [[nodiscard]] std::vector<std::uint32_t> preview_blocks(std::size_t columns,
                                                            std::uint64_t values = 4'000'000) const;
    /// Of the table's rows, how many those blocks hold.
    [[nodiscard]] double share_of(std::span<const std::uint32_t> blocks) const;

    /// Names what the next passes do, and the part of the query's progress that they span. Only the
    /// last pass's stage may end at 1.
    void stage(std::string name, double from, double to);

    /// Sends a partial result that has seen `share` of the rows.
    void publish(std::string result, double share);
    [[nodiscard]] bool wants_partial_results() const noexcept { return delivery_.partial_results; }

    /// What an earlier query on the same rows kept under `topic`. Nothing is kept about chosen blocks.
    [[nodiscard]] std::optional<std::string> recall(std::string_view topic,
                                                    const PassOptions& options = {}) const;
    void remember(std::string_view topic, std::string value, const PassOptions& options = {});

    /// A Value for each column: those remembered under `topic`, and `compute(others)` for the rest.
    template <typename Value>
    std::vector<Value> for_each_column(const std::string& topic, const std::vector<std::string>& columns,
                                       const PassOptions& options, const auto& compute) {
        std::vector<Value> values(columns.size());
        std::vector<std::size_t> places;
        std::vector<std::string> unknown;
        for (std::size_t place = 0; place < columns.size(); ++place) {
            if (auto known = recall(topic + columns[place], options)) {
                transport::decode_into(std::move(*known), values[place]);
            } else {
                places.push_back(place);
                unknown.push_back(columns[place]);
            }
        }
        if (!unknown.empty()) {
            std::vector<Value> computed = compute(unknown);
            for (std::size_t index = 0; index < unknown.size(); ++index) {
                remember(topic + unknown[index], transport::encode(computed[index]), options);
                values[places[index]] = std::move(computed[index]);
            }
        }
        return values;
    }

    [[nodiscard]] const Resources& resources() const noexcept;
    /// Throws, naming the `--memory` that would do, if each thread cannot have a Summary this large.
    void require_summary_memory(std::uint64_t bytes, std::string_view what) const;
    [[nodiscard]] const std::stop_token& stop() const noexcept { return stop_; }

private:
    [[nodiscard]] Pass pass_for(const PassOptions& options) const;
    Scanned<Summary> run_pass(std::string_view summary, std::string settings,
                              std::vector<std::string> columns, const PassOptions& options,
                              const OnPartial<Summary>& on_partial);
    void advance(double share_of_stage);

    Executor& executor_;
    Memo& memo_;
    Scope scope_;
    Delivery delivery_;
    std::stop_token stop_;
    std::function<void(Reply)> send_;

    std::shared_ptr<OpenSource> opened_;
    const transport::Catalogue* catalogue_ = nullptr;
    netram::PagedSource* table_ = nullptr;
    transport::BlockOrder order_ = transport::BlockOrder::fastest;

    std::string stage_ = "Opening";
    double stage_from_ = 0;
    double stage_to_ = 1;
    double progress_ = 0;
    Pacer progress_pacer_;
};

/// "(a) and (b)", where either may be empty.
[[nodiscard]] std::string both_filters(const std::string& first, const std::string& second);

}  // namespace terascope::mining
