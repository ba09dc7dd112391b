#include "transport/text/columns/parse.hpp"

#include <atomic>

#include "transport/missing/declared.hpp"
#include "transport/support/error.hpp"
#include "transport/support/parallel.hpp"
#include "transport/table/calendar.hpp"
#include "transport/text/columns/naming.hpp"
#include "transport/text/columns/parsed_source.hpp"
#include "transport/text/columns/verdict.hpp"

namespace terascope::transport::text {
namespace {

/// Enough chunks to share out a small file, and enough rows in each for a page of a wide one.
std::size_t chunk_bytes(std::size_t body, std::size_t columns) {
    const std::size_t usual = std::clamp<std::size_t>(body / 16, 1U << 17U, 1U << 22U);
    return std::max(usual, std::min<std::size_t>(columns << 11U, 1U << 24U));
}

class TableParser {
public:
    TableParser(const Input& input, const TablePlan& plan, const RowSyntax& syntax,
                const ReadOptions& options, const OpenContext& context)
        : input_(input),
          plan_(plan),
          syntax_(syntax),
          context_(context),
          interpret_(options.missing),
          store_(std::make_shared<Store>(context.memory / 2)),
          rest_(plan.body),
          wanted_(chunk_bytes(plan.body.size(), plan.columns.size())),
          tallies_(plan.columns.size()) {}

    /// Threads take turns to cut off a chunk, which needs only a search for quotes, then parse it.
    void parse_all() {
        const std::size_t workers = std::min<std::size_t>(context_.threads, rest_.size() / wanted_ + 1);
        parallel_for(std::max<std::size_t>(workers, 1), context_.threads, [&](std::size_t) { work(); });
        if (fault_) {
            throw Fault(*fault_);
        }
    }

    /// Reads again the few pages whose first cells misled, such as numbers at the top of a text column.
    void conform(std::span<const Verdict> verdicts) {
        parallel_for(pieces_.size(), context_.threads, [&](std::size_t index) {
            Piece& piece = pieces_[index];
            std::vector<PageBuilder> builders;
            std::vector<std::size_t> columns;
            for (std::size_t column = 0; column < verdicts.size(); ++column) {
                if (!piece.chunk.pages[column].stands_under(verdicts[column].reading)) {
                    builders.emplace_back(plan_.columns[column], column, interpret_, input_.text)
                        .start(verdicts[column].reading);
                    columns.push_back(column);
                }
            }
            if (!builders.empty()) {
                Batch batch;
                parse(piece, builders, batch);
                for (std::size_t place = 0; place < columns.size(); ++place) {
                    piece.chunk.pages[columns[place]] = builders[place].finish(*store_);
                }
            }
        });
    }

    [[nodiscard]] std::string cell_in(const char* row, std::size_t column) {
        if (example_.starts.empty() || example_.starts[0] != row) {
            example_.clear();
            syntax_.reader({row, plan_.body.data() + plan_.body.size()})->read(example_, 1);
        }
        return std::string(example_.cells.at(column));
    }

    [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }

    std::shared_ptr<const Source> finish(Table table, std::span<const Verdict> verdicts) {
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < verdicts.size(); ++place) {
            const ColumnPlan& plan = plan_.columns[place];
            if (plan.ignored) {
                table.notes.push_back({Note::Topic::left_out, plan.name, "it is declared as ignored"});
            } else if (!plan.unnamed || tallies_[place].count(~forms(Form::empty)) != 0) {
                places.push_back(place);
                table.columns.push_back(describe(place, verdicts[place]));
                for (const Note& note : verdicts[place].notes) {
                    table.notes.push_back({note.topic, plan.name, note.text});
                }
            }
        }
        if (places.empty()) {
            fail("it has no columns");
        }
        assign_roles_by_name(table.columns);
        std::vector<Chunk> chunks;
        Skipped skipped;
        for (Piece& piece : pieces_) {
            skipped.merge(piece.skipped);
            if (piece.chunk.rows != 0) {
                chunks.push_back(std::move(piece.chunk));
            }
        }
        for (const auto& [count, why] : {std::pair{skipped.blank, "no cell has a value"},
                                         {skipped.comments, "a comment"},
                                         {skipped.headers, "the header again"}}) {
            if (count != 0) {
                table.notes.push_back({Note::Topic::left_out, counted(count, "row"), why});
            }
        }
        return parsed_source(std::move(table), std::move(places), std::move(chunks), store_);
    }

private:
    struct Piece {
        std::string_view text;
        Chunk chunk;
        Skipped skipped;
    };

    Piece* next_piece() {
        const std::scoped_lock lock(cutting_);
        if (rest_.empty() || failed_) {
            return nullptr;
        }
        const std::string_view text = rest_.substr(0, syntax_.cut(rest_, wanted_));
        rest_.remove_prefix(text.size());
        return &pieces_.emplace_back(Piece{text});
    }

    void work() {
        std::vector<PageBuilder> builders;
        builders.reserve(plan_.columns.size());
        for (std::size_t column = 0; column < plan_.columns.size(); ++column) {
            builders.emplace_back(plan_.columns[column], column, interpret_, input_.text);
        }
        Batch batch;
        try {
            while (Piece* piece = next_piece()) {
                for (std::size_t column = 0; column < builders.size(); ++column) {
                    builders[column].start(plan_.columns[column].reading);
                }
                parse(*piece, builders, batch);
                keep(*piece, builders);
            }
        } catch (const Fault& fault) {
            // Every earlier chunk is finished or under way, so the first fault of the file will be kept.
            const std::scoped_lock lock(merging_);
            failed_ = true;
            if (!fault_ || fault.place < fault_->place) {
                fault_ = fault;
            }
        } catch (...) {
            failed_ = true;
            throw;
        }
    }

    void parse(Piece& piece, std::span<PageBuilder> builders, Batch& batch) const {
        // A batch's cells and text stay in the cache while each column takes its turn.
        const std::size_t batch_rows = std::clamp<std::size_t>(2048 / plan_.columns.size(), 16, 512);
        const auto reader = syntax_.reader(piece.text);
        piece.chunk.rows = 0;
        piece.skipped = {};
        do {
            throw_if_stopped(context_.stop);
            batch.clear();
            reader->read(batch, batch_rows);
            for (PageBuilder& builder : builders.first(batch.starts.empty() ? 0 : builders.size())) {
                builder.add(batch);
            }
            piece.chunk.rows += batch.starts.size();
            piece.skipped.merge(batch.skipped);
        } while (batch.starts.size() == batch_rows);
        release_mapped(piece.text.data(), piece.text.size());
    }

    void keep(Piece& piece, std::span<PageBuilder> builders) {
        piece.chunk.pages.reserve(builders.size());
        for (PageBuilder& builder : builders) {
            piece.chunk.pages.push_back(builder.finish(*store_));
        }
        const std::scoped_lock lock(merging_);
        for (std::size_t column = 0; column < builders.size(); ++column) {
            tallies_[column].merge(builders[column].tally());
        }
        parsed_bytes_ += piece.text.size();
        const double share = static_cast<double>(parsed_bytes_) / static_cast<double>(plan_.body.size());
        context_.progress(input_.converted ? (1 + share) / 2 : share);
    }

    [[nodiscard]] Column describe(std::size_t place, const Verdict& verdict) const {
        const ColumnPlan& plan = plan_.columns[place];
        Column column{.name = plan.name, .units = plan.units.empty() ? verdict.units : plan.units};
        const Forms values = tallies_[place].seen() & ~missing_forms;
        if (verdict.reading == Reading::text) {
            column.kind = Kind::category;
            column.type = ValueType::int32;
        } else if (verdict.reading == Reading::logical) {
            column.kind = Kind::logical;
            column.type = ValueType::int8;
        } else if (is_date(verdict.reading)) {
            column.kind = Kind::date;
            column.units = text_date_units;
            column.calendar = text_date_calendar;
        } else if (values != 0 && (values & ~whole_under(verdict.reading)) == 0) {
            const bool past_int64 = is_in(Form::wide_unsigned, values);
            if (!past_int64 || !tallies_[place].negative) {
                column.type = past_int64 ? ValueType::uint64 : ValueType::int64;
            }
        }
        return column;
    }

    const Input& input_;
    const TablePlan& plan_;
    const RowSyntax& syntax_;
    const OpenContext& context_;
    Interpreter interpret_;
    std::shared_ptr<Store> store_;
    std::atomic<bool> failed_ = false;
    Batch example_;

    std::mutex cutting_;
    std::string_view rest_;
    std::size_t wanted_;
    std::deque<Piece> pieces_;

    std::mutex merging_;
    std::vector<Tally> tallies_;
    std::size_t parsed_bytes_ = 0;
    std::optional<Fault> fault_;
};

void apply_names(TablePlan& plan, const ReadOptions& options) {
    std::vector<std::string> names;
    for (ColumnPlan& column : plan.columns) {
        if (!is_utf8(column.name) || !is_utf8(column.units)) {
            fail(
                "the heading of column {} is not UTF-8; name the file's encoding, such as --encoding "
                "windows-1252",
                excerpt(column.name));
        }
        column.unnamed = column.name.empty();
        names.push_back(column.name);
    }
    make_names_unique(names, plan.table.notes);
    for (std::size_t place = 0; place < names.size(); ++place) {
        plan.columns[place].name = names[place];
    }
    for (const std::string& name : options.text) {
        const auto found = std::ranges::find(plan.columns, name, &ColumnPlan::name);
        if (found == plan.columns.end()) {
            fail("it has no column {}, which --text names", excerpt(name));
        }
        found->reading = Reading::text;
    }
    if (!options.missing.empty()) {
        plan.table.notes.push_back(declared_missing_note(options.missing));
    }
}

}  // namespace

std::shared_ptr<const Source> parse_table(const Input& input, TablePlan plan, const RowSyntax& syntax,
                                          const ReadOptions& options, const OpenContext& context) {
    if (!options.decimal.empty() && options.decimal != "." && options.decimal != ",") {
        fail("--decimal takes . or , rather than {}", excerpt(options.decimal));
    }
    if (!options.date_order.empty() && options.date_order != "dmy" && options.date_order != "mdy") {
        fail("--date-order takes dmy or mdy rather than {}", excerpt(options.date_order));
    }
    apply_names(plan, options);
    try {
        TableParser parser(input, plan, syntax, options, context);
        parser.parse_all();
        const auto verdicts =
            judge_columns(plan.columns, parser.tallies(), options,
                          [&](const char* row, std::size_t column) { return parser.cell_in(row, column); });
        parser.conform(verdicts);
        return parser.finish(plan.table, verdicts);
    } catch (const Fault& fault) {
        fault.report(input.text);
    }
}

}  // namespace terascope::transport::text
