#pragma once

#include <filesystem>
#include <span>
#include <stop_token>

#include "transport/support/descriptor.hpp"
#include "transport/support/output_file.hpp"
#include "transport/writers/cells.hpp"

namespace terascope::transport {

enum class TableFormat : std::uint8_t { csv, hdf5, fits };

/// By the name's ending. Throws Error, listing the endings, for any other.
[[nodiscard]] TableFormat table_format_of(const std::filesystem::path& path);

/// What is to be written, known in full before the first row.
struct TablePlan {
    std::vector<Field> fields;  ///< With their extents.
    std::uint64_t rows = 0;
    bool units_in_header = false;  ///< For CSV: "SST [K]".
};

/// Writes a table into an OutputFile's draft. Every call may throw Error, naming the destination.
class TableWriter {
public:
    /// `output` must outlive the writer.
    [[nodiscard]] static std::unique_ptr<TableWriter> open(TableFormat format, OutputFile& output,
                                                           TablePlan plan);
    virtual ~TableWriter() = default;

    /// Writes the next rows, a batch to a thread.
    void append(std::span<const Batch> batches, unsigned threads, const std::stop_token& stop);
    /// Commits the output, once all rows of the plan are in.
    void finish();

protected:
    TableWriter(OutputFile& output, TablePlan plan);

    [[nodiscard]] const TablePlan& plan() const noexcept { return plan_; }
    [[nodiscard]] const std::filesystem::path& draft() const noexcept { return output_.draft(); }
    [[noreturn]] void give_up(std::string_view cause) const;

    /// Makes sure that the disk has room, and that the file is this long at least.
    void reserve(std::uint64_t bytes) const;
    void write_at(std::uint64_t offset, std::string_view bytes) const;
    /// Adds to what `put` returned so far. Not for use in `put`.
    void write_next(std::string_view bytes);

    /// Called on several threads. Either writes the batch in its place, or returns bytes that are
    /// to follow those of the batch before.
    [[nodiscard]] virtual std::string put(const Batch& batch, std::uint64_t first_row) const = 0;

private:
    OutputFile& output_;
    TablePlan plan_;
    Descriptor file_;
    std::uint64_t rows_ = 0;
    std::uint64_t end_ = 0;
};

[[nodiscard]] std::unique_ptr<TableWriter> csv_writer(OutputFile& output, TablePlan plan);
[[nodiscard]] std::unique_ptr<TableWriter> hdf5_writer(OutputFile& output, TablePlan plan);
[[nodiscard]] std::unique_ptr<TableWriter> fits_writer(OutputFile& output, TablePlan plan);

}  // namespace terascope::transport
