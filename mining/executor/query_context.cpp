#include "mining/executor/query_context.hpp"

#include "mining/executor/executor.hpp"
#include "mining/executor/memo.hpp"
#include "mining/executor/scanner.hpp"
#include "transport/expression/names.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::mining {

QueryContext::QueryContext(Executor& executor, Memo& memo, Scope scope, Delivery delivery,
                           std::stop_token stop, std::function<void(Reply)> send)
    : executor_(executor),
      memo_(memo),
      scope_(std::move(scope)),
      delivery_(delivery),
      stop_(std::move(stop)),
      send_(std::move(send)) {}

const transport::Source& QueryContext::open(std::span<const std::string> columns,
                                            transport::BlockOrder order) {
    opened_ = executor_.sources().current(scope_.source);
    transport::OpenContext opening = executor_.sources().context(stop_);
    std::mutex from_any_thread;
    opening.progress = [&](double share) {
        const std::scoped_lock lock(from_any_thread);
        advance(share);
    };
    catalogue_ = &opened_->catalogue(opening);

    if (scope_.source.table.empty()) {
        std::vector<std::string> texts(columns.begin(), columns.end());
        if (!texts.empty()) {
            texts.insert(texts.end(), {scope_.where, scope_.weight});
        }
        std::vector<std::string> stored;
        for (const std::string& text : texts) {
            if (!text.empty() &&
                (catalogue_->tables().size() > 1 || !catalogue_->tables().front().grid.empty())) {
                const auto named = transport::columns_named(text, catalogue_->tables(), scope_.derived);
                stored.insert(stored.end(), named.begin(), named.end());
            }
        }
        scope_.source.table = catalogue_->table_for(stored);
    }
    order_ = order;
    table_ = &opened_->table(scope_.source.table, order);
    return source();
}

const transport::SourceFiles& QueryContext::files() const noexcept {
    return opened_->files();
}

const Resources& QueryContext::resources() const noexcept {
    return executor_.resources();
}

transport::Expression QueryContext::compile(std::string_view column) const {
    return {column, source(), scope_.derived};
}

Pass QueryContext::pass_for(const PassOptions& options) const {
    Pass pass{.scope = scope_, .version = files().version, .order = order_};
    pass.scope.where = options.where.value_or(scope_.where);
    if (!options.weighted) {
        pass.scope.weight.clear();
    }
    return pass;
}

Scanned<Summary> QueryContext::run_pass(std::string_view summary, std::string settings,
                                        std::vector<std::string> columns, const PassOptions& options,
                                        const OnPartial<Summary>& on_partial) {
    Pass pass = pass_for(options);
    pass.columns = std::move(columns);
    pass.summary = summary;
    pass.settings = std::move(settings);
    pass.partial_results = delivery_.partial_results && on_partial;
    pass.reuse = delivery_.last_query && stage_to_ == 1 ? netram::Reuse::never : netram::Reuse::likely;
    const Scanner checked(pass, *table_, executor_.registry());
    const std::vector<std::uint32_t> blocks =
        options.blocks ? *options.blocks : shuffled_blocks(source().blocks());

    Report total;
    const auto so_far = [&] {
        const std::uint64_t rows = source().table().rows;
        return Scanned<Summary>{
            total.summary, total.rows_passed,
            rows == 0 ? 1 : static_cast<double>(total.rows_seen) / static_cast<double>(rows)};
    };
    Pacer partials;
    executor_.run(pass, blocks, stop_, [&](Report report) {
        if (!report.summary && report.blocks > 0) {
            report.summary = checked.new_summary();
            report.summary->decode(std::move(report.encoded));
        }
        total.visited += report.visited;
        total.absorb(std::move(report));
        advance(static_cast<double>(total.visited) / static_cast<double>(blocks.size()));
        if (pass.partial_results && total.summary && total.blocks < blocks.size()) {
            partials.when_due([&] { on_partial(so_far()); });
        }
    });
    if (!total.summary) {
        total.summary = checked.new_summary();
        total.summary->finish();
    }
    return so_far();
}

std::vector<std::uint32_t> QueryContext::preview_blocks(std::size_t columns, std::uint64_t values) const {
    if (!delivery_.partial_results || source().table().rows * columns < 4 * values) {
        return {};
    }
    std::vector<std::uint32_t> blocks = shuffled_blocks(source().blocks());
    std::size_t count = 0;
    for (std::uint64_t taken = 0; taken < values; ++count) {
        taken += source().block_rows(blocks[count]) * columns;
    }
    blocks.resize(count < blocks.size() ? count : 0);
    return blocks;
}

double QueryContext::share_of(std::span<const std::uint32_t> blocks) const {
    std::uint64_t rows = 0;
    for (const std::uint32_t block : blocks) {
        rows += source().block_rows(block);
    }
    return static_cast<double>(rows) / static_cast<double>(source().table().rows);
}

void QueryContext::stage(std::string name, double from, double to) {
    stage_ = std::move(name);
    stage_from_ = from;
    stage_to_ = to;
    advance(0);
}

void QueryContext::advance(double share_of_stage) {
    transport::throw_if_stopped(stop_);
    progress_ = stage_from_ + share_of_stage * (stage_to_ - stage_from_);
    progress_pacer_.when_due(
        [&] { send_({.state = Reply::State::progress, .message = stage_, .progress = progress_}); });
}

void QueryContext::publish(std::string result, double share) {
    if (delivery_.partial_results) {
        send_({.state = Reply::State::partial,
               .message = stage_,
               .progress = progress_,
               .share = share,
               .result = std::move(result)});
    }
}

std::optional<std::string> QueryContext::recall(std::string_view topic, const PassOptions& options) const {
    return options.blocks ? std::nullopt : memo_.find(transport::encode(pass_for(options)).append(topic));
}

void QueryContext::remember(std::string_view topic, std::string value, const PassOptions& options) {
    if (!options.blocks) {
        memo_.keep(transport::encode(pass_for(options)).append(topic), std::move(value));
    }
}

void QueryContext::require_summary_memory(std::uint64_t bytes, std::string_view what) const {
    if (bytes > resources().for_one_summary()) {
        const std::uint64_t mebibytes = resources().memory_for_summaries_of(bytes) / (1U << 20U) + 1;
        transport::fail(
            "There is too little memory for {}: the limit is {}. It needs --memory {}M, or fewer --threads.",
            what, transport::size_in_words(resources().memory), mebibytes);
    }
}

std::string both_filters(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : fmt::format("({}) and ({})", first, second);
}

}  // namespace terascope::mining
