#include <algorithm>
#include <map>
#include <set>

#include "transport/joined/joined.hpp"
#include "transport/joined/joined_column.hpp"
#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {
namespace {

struct TablePart {
    OpenFile file;
    std::string table;
    std::shared_ptr<const Source> source;
    std::vector<std::size_t> columns;  ///< Its place for each of the joined table's columns.
};

/// The parts in their order, and how their columns join.
struct JoinedTable {
    Table table;
    std::vector<TablePart> parts;
    std::vector<JoinedColumn> columns;
};

class AppendedSource final : public Source {
public:
    AppendedSource(std::shared_ptr<const JoinedTable> joined, BlockOrder order) : joined_(std::move(joined)) {
        for (const TablePart& part : joined_->parts) {
            const auto& source = sources_.emplace_back(
                order == BlockOrder::fastest ? part.source : part.file.catalogue->open(part.table, order));
            first_blocks_.push_back(first_blocks_.back() + source->blocks());
            first_rows_.push_back(first_rows_.back() + source->table().rows);
        }
    }

    [[nodiscard]] const Table& table() const override { return joined_->table; }
    [[nodiscard]] std::size_t blocks() const override { return first_blocks_.back(); }

    [[nodiscard]] std::size_t block_rows(std::size_t block) const override {
        const std::size_t part = part_of(block);
        return sources_[part]->block_rows(block - first_blocks_[part]);
    }

    [[nodiscard]] Values read(std::size_t column, std::size_t block) const override {
        const std::size_t part = part_of(block);
        return joined_->columns[column].adapt(
            part, sources_[part]->read(joined_->parts[part].columns[column], block - first_blocks_[part]));
    }

    void row_numbers(std::size_t block, Rows rows, std::uint64_t* out) const override {
        const std::size_t part = part_of(block);
        sources_[part]->row_numbers(block - first_blocks_[part], rows, out);
        std::for_each_n(out, rows.count, [&](std::uint64_t& row) { row += first_rows_[part]; });
    }

    [[nodiscard]] std::shared_ptr<const Categories> categories(std::size_t column) const override {
        return joined_->columns.at(column).categories();
    }

private:
    [[nodiscard]] std::size_t part_of(std::size_t block) const {
        return std::ranges::upper_bound(first_blocks_, block) - first_blocks_.begin() - 1;
    }

    std::shared_ptr<const JoinedTable> joined_;
    std::vector<std::shared_ptr<const Source>> sources_;
    Shape first_blocks_{0};
    Shape first_rows_{0};
};

bool is_blank(const Source& source, std::size_t column) {
    Scratch scratch;
    for (std::size_t block = 0; block < source.blocks(); ++block) {
        const Values values = source.read(column, block);
        if (range_of(decode_numbers(values, {0, values.rows}, scratch)).count != 0) {
            return false;
        }
    }
    return true;
}

/// Finds the first part's columns in each, where they may stand in another order.
void match_columns(std::vector<TablePart>& parts) {
    const Table& model = parts.front().source->table();
    for (TablePart& part : parts) {
        std::map<std::string_view, std::size_t> places;
        for (const Column& column : part.source->table().columns) {
            places.emplace(column.name, places.size());
        }
        const auto differ = [&](std::string_view name, std::string_view which) {
            fail_to_join(parts.front().file.path, part.file.path,
                         fmt::format("only the {} has a column \"{}\"", which, name));
        };
        part.columns.clear();
        for (const Column& column : model.columns) {
            const auto found = places.extract(column.name);
            found ? part.columns.push_back(found.mapped()) : differ(column.name, "first");
        }
        if (!places.empty()) {
            differ(places.begin()->first, "second");
        }
    }
}

/// A column that is text in one file is text in all, also where it looks like numbers.
void agree_on_text(std::vector<TablePart>& parts, const ReopenAsText& reopen) {
    std::set<std::string> texts;
    for (const TablePart& part : parts) {
        const std::vector<Column>& columns = part.source->table().columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (!columns[index].numeric() && !texts.contains(columns[index].name) &&
                !is_blank(*part.source, index)) {
                texts.insert(columns[index].name);
            }
        }
    }
    for (TablePart& part : parts) {
        if (std::ranges::any_of(part.source->table().columns, [&](const Column& column) {
                return column.numeric() && texts.contains(column.name);
            })) {
            part.file.catalogue = reopen(part.file.path, {texts.begin(), texts.end()});
            part.source = part.file.catalogue->open(part.table, BlockOrder::fastest);
        }
    }
}

/// By the start of the time column, if there is one. Returns its name.
std::string sort_by_time(std::vector<TablePart>& parts) {
    const std::vector<Column>& columns = parts.front().source->table().columns;
    auto time = std::ranges::find(columns, Role::time, &Column::role);
    time = time != columns.end() ? time : std::ranges::find(columns, Kind::date, &Column::kind);
    if (time == columns.end()) {
        return {};
    }
    std::multimap<Moment, TablePart> sorted;
    for (const TablePart& part : parts) {
        const std::size_t column = part.columns[time - columns.begin()];
        const Source& source = *part.source;
        TimeSpan span;
        if (source.blocks() != 0) {
            span = TimeSpan(source.table().columns[column], source.read(column, 0));
        }
        sorted.emplace(span.first, part);
    }
    std::ranges::transform(sorted, parts.begin(), [](const auto& entry) { return entry.second; });
    return time->name;
}

JoinedColumn join_column(const std::vector<TablePart>& parts, std::size_t index) {
    const auto column_in = [&](const TablePart& part) -> const Column& {
        return part.source->table().columns[part.columns[index]];
    };
    const bool one_kind = std::ranges::all_of(
        parts, [&](const TablePart& part) { return column_in(part).kind == column_in(parts.front()).kind; });
    std::vector<ColumnPiece> pieces;
    pieces.reserve(parts.size());
    for (const TablePart& part : parts) {
        const std::size_t place = part.columns[index];
        pieces.push_back({part.file.path, column_in(part),
                          [source = part.source, place] { return source->categories(place); },
                          part.source->table().rows == 0 || (!one_kind && is_blank(*part.source, place))});
    }
    return JoinedColumn(std::move(pieces));
}

std::shared_ptr<const JoinedTable> append_parts(std::vector<TablePart> parts, const ReopenAsText& reopen) {
    match_columns(parts);
    const auto kinds_agree = [&](const TablePart& part) {
        return std::ranges::equal(part.columns, parts.front().source->table().columns,
                                  [&](std::size_t place, const Column& first) {
                                      return part.source->table().columns[place].numeric() == first.numeric();
                                  });
    };
    if (!std::ranges::all_of(parts, kinds_agree)) {
        agree_on_text(parts, reopen);
        match_columns(parts);
    }
    auto joined = std::make_shared<JoinedTable>(JoinedTable{parts.front().source->table()});
    const std::string time = sort_by_time(parts);
    Table& table = joined->table;
    table.rows = 0;
    table.grid.clear();
    for (const TablePart& part : parts) {
        table.rows += part.source->table().rows;
        merge_notes(table.notes, part.source->table().notes);
    }
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        table.columns[index] = joined->columns.emplace_back(join_column(parts, index)).column();
    }
    table.notes.insert(table.notes.begin(),
                       {Note::Topic::read, "",
                        fmt::format("{} files, one after another{}", with_commas(parts.size()),
                                    time.empty() ? "" : fmt::format(" in order of \"{}\"", time))});
    joined->parts = std::move(parts);
    return joined;
}

class AppendedCatalogue final : public Catalogue {
public:
    void add(std::shared_ptr<const JoinedTable> joined) {
        tables_.push_back(joined->table);
        joined_.push_back(std::move(joined));
    }

    [[nodiscard]] const std::vector<Table>& tables() const override { return tables_; }

    [[nodiscard]] std::shared_ptr<const Source> open(const std::string& name,
                                                     BlockOrder order) const override {
        return std::make_shared<AppendedSource>(joined_[index_of(name)], order);
    }

private:
    std::vector<Table> tables_;
    std::vector<std::shared_ptr<const JoinedTable>> joined_;
};

}  // namespace

std::shared_ptr<const Catalogue> join_tables(std::vector<OpenFile> files, const ReopenAsText& reopen) {
    const auto catalogue = std::make_shared<AppendedCatalogue>();
    for (const Table& table : files.front().catalogue->tables()) {
        // Tables match by name. Each file's default table also matches under any name.
        const bool is_default = catalogue->tables().empty();
        std::vector<TablePart> parts;
        for (const OpenFile& file : files) {
            const std::vector<Table>& own = file.catalogue->tables();
            const auto found = std::ranges::find(own, table.name, &Table::name);
            if (found != own.end() || is_default) {
                const std::string& name = (found != own.end() ? *found : own.front()).name;
                parts.push_back({file, name, file.catalogue->open(name, BlockOrder::fastest)});
            }
        }
        try {
            if (parts.size() == files.size()) {
                catalogue->add(append_parts(std::move(parts), reopen));
            }
        } catch (const Error&) {
            if (is_default) {
                throw;  // A lesser table that does not join is just not offered.
            }
        }
    }
    return catalogue;
}

}  // namespace terascope::transport
