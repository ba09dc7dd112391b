#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "transport/table/source.hpp"

namespace terascope::transport {

/// The user's word on what a file leaves open. An empty field means "work it out".
struct ReadOptions {
    std::vector<std::string> missing;  ///< `--missing`: further values or spellings that mean missing.
    std::string delimiter;             ///< `--delimiter`: one character, "tab" or "space".
    std::string decimal;               ///< `--decimal`: "." or ",".
    std::string header;                ///< `--header`: the line that names the columns, from 1, or "none".
    std::string date_order;            ///< `--date-order`: "dmy" or "mdy".
    std::string encoding;              ///< `--encoding`: as iconv names it.
    std::vector<std::string> text;     ///< `--text`: columns to read as text.

    bool operator==(const ReadOptions&) const = default;
    void serialize(auto& archive) {
        archive(missing, delimiter, decimal, header, date_order, encoding, text);
    }
};

/// What opening a file may use. Nothing here changes what is read.
struct OpenContext {
    unsigned threads = 1;
    std::uint64_t memory = 1U << 30U;  ///< Bytes that a reader may keep for itself.
    /// Checked by slow steps, which then throw Cancelled. Not to be kept after opening.
    std::stop_token stop;
    /// Told the share done, from any thread. Not to be kept after opening.
    std::function<void(double)> progress = [](double) {};
};

enum class BlockOrder : std::uint8_t {
    fastest,  ///< Blocks follow the file's chunks, and may be read in any order.
    rows,     ///< Blocks are runs of rows, in order, and will be read roughly in order.
};

/// The tables that a file, or a set of files, offers. Safe to use from several threads.
class Catalogue {
public:
    virtual ~Catalogue() = default;

    /// At least one. The first is the richest, and opens by default.
    [[nodiscard]] virtual const std::vector<Table>& tables() const = 0;

    /// The table for a command that names these columns, or the default if none has them all: the
    /// smallest of the grids that hold them, or else the first table that does.
    [[nodiscard]] virtual std::string table_for(std::span<const std::string> columns) const;

    /// `name` is one of `tables()`, or came from `table_for`. Throws Error, listing the tables,
    /// for any other. The Source may outlive the Catalogue.
    [[nodiscard]] virtual std::shared_ptr<const Source> open(const std::string& name,
                                                             BlockOrder order) const = 0;

protected:
    /// The place of `name` in `tables()`, with `open`'s error.
    [[nodiscard]] std::size_t index_of(const std::string& name) const;
};

/// A Catalogue of Sources that are already open, and whose blocks are runs of rows.
[[nodiscard]] std::shared_ptr<const Catalogue> catalogue_of(
    std::vector<std::shared_ptr<const Source>> sources);

}  // namespace terascope::transport
