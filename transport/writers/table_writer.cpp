#include "transport/writers/table_writer.hpp"

#include <fcntl.h>

#include <cerrno>
#include <future>
#include <utility>

#include "transport/support/error.hpp"
#include "transport/support/parallel.hpp"
#include "transport/support/words.hpp"

namespace terascope::transport {

TableFormat table_format_of(const std::filesystem::path& path) {
    const std::string ending = in_lower_case(path.extension().string());
    if (ending == ".csv") {
        return TableFormat::csv;
    }
    if (ending == ".h5" || ending == ".hdf5") {
        return TableFormat::hdf5;
    }
    if (ending != ".fits" && ending != ".fit") {
        fail("Cannot write {}: the name must end in .csv, .h5 or .fits.", path.string());
    }
    return TableFormat::fits;
}

std::unique_ptr<TableWriter> TableWriter::open(TableFormat format, OutputFile& output, TablePlan plan) {
    const auto binary_writer = format == TableFormat::hdf5 ? hdf5_writer : fits_writer;
    return (format == TableFormat::csv ? csv_writer : binary_writer)(output, std::move(plan));
}

TableWriter::TableWriter(OutputFile& output, TablePlan plan)
    : output_(output), plan_(std::move(plan)), file_(::open(output.draft().c_str(), O_WRONLY | O_CLOEXEC)) {
    if (!file_) {
        give_up(std::strerror(errno));
    }
}

void TableWriter::give_up(std::string_view cause) const {
    fail("Cannot write {}: {}. Nothing was written.", output_.destination().string(), cause);
}

void TableWriter::reserve(std::uint64_t bytes) const {
    const auto size = static_cast<off_t>(bytes);
    if (::fallocate(file_.get(), 0, 0, size) != 0 &&
        (errno != EOPNOTSUPP || ::ftruncate(file_.get(), size) != 0)) {
        give_up(std::strerror(errno));
    }
}

void TableWriter::write_at(std::uint64_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) {
            give_up(std::strerror(errno));
        }
        bytes.remove_prefix(written);
        offset += written;
    }
}

void TableWriter::write_next(std::string_view bytes) {
    write_at(std::exchange(end_, end_ + bytes.size()), bytes);
}

void TableWriter::append(std::span<const Batch> batches, unsigned threads, const std::stop_token& stop) {
    // Each batch tells the next where it ends.
    std::vector<std::promise<std::uint64_t>> ends(batches.size());
    std::vector<std::future<std::uint64_t>> starts;
    std::vector<std::uint64_t> first_rows;
    starts.push_back(std::async(std::launch::deferred, [this] { return end_; }));
    for (std::size_t index = 0; index < batches.size(); ++index) {
        starts.push_back(ends[index].get_future());
        first_rows.push_back(std::exchange(rows_, rows_ + batches[index].rows));
    }
    parallel_for(batches.size(), threads, [&](std::size_t index) {
        std::promise<std::uint64_t> end = std::move(ends[index]);  // Broken if this task throws.
        throw_if_stopped(stop);
        const std::string bytes = put(batches[index], first_rows[index]);
        const std::uint64_t start = starts[index].get();
        end.set_value(start + bytes.size());
        write_at(start, bytes);
    });
    end_ = starts.back().get();
}

void TableWriter::finish() {
    if (rows_ != plan_.rows) {
        give_up("the source changed while it was being read");
    }
    // A network file system may not report a full disk until a descriptor is closed.
    if (::close(::dup(file_.get())) != 0) {
        give_up(std::strerror(errno));
    }
    output_.commit();
}

}  // namespace terascope::transport
