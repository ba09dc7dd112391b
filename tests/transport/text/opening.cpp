#include "tests/transport/text/opening.hpp"

#include <libdeflate.h>

#include <cmath>

#include "transport/support/error.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::test {

std::shared_ptr<const transport::Source> open_path(const std::string& path,
                                                   const transport::ReadOptions& options,
                                                   const transport::OpenContext& context) {
    const auto catalogue = transport::open_catalogue({.locations = {path}, .options = options}, context);
    return catalogue->open(catalogue->tables().front().name, transport::BlockOrder::rows);
}

std::shared_ptr<const transport::Source> open_bytes(std::string_view bytes,
                                                    const transport::ReadOptions& options,
                                                    const transport::OpenContext& context) {
    return open_path(ScratchFolder().write("table", bytes), options, context);
}

std::string refusal_of(std::string_view bytes, const transport::ReadOptions& options,
                       const transport::OpenContext& context) try {
    static_cast<void>(open_bytes(bytes, options, context));
    return "opened";
} catch (const transport::Error& error) {
    return error.what();
}

std::string shown(const transport::Source& source) {
    std::string all;
    for (const transport::Column& column : source.table().columns) {
        all += (all.empty() ? "" : "; ") + column.name + "=";
        const auto add = [&](const std::string& cell) { all += (all.ends_with('=') ? "" : " ") + cell; };
        if (is_integer(column.type)) {
            for (const auto& text : texts_in(source, column.name)) {
                add(!text ? "_" : column.numeric() ? *text : "'" + *text + "'");
            }
            continue;
        }
        const auto time = transport::TimeUnits::parse(column.units, column.calendar);
        for (const double value : numbers_in(source, column.name)) {
            add(std::isnan(value) ? "_" : time ? time->format(value) : fmt::format("{}", value));
        }
    }
    return all;
}

std::string report_of(const std::vector<transport::Note>& notes) {
    std::string all;
    for (const transport::Note& note : notes) {
        all += fmt::format("{} {}: {}\n", name_of(note.topic), note.subject, note.text);
    }
    return all;
}

std::string gzipped(std::string_view bytes) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    std::string packed(libdeflate_gzip_compress_bound(compressor, bytes.size()), '\0');
    packed.resize(
        libdeflate_gzip_compress(compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace terascope::test
