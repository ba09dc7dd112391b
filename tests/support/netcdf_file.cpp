#include "tests/support/netcdf_file.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/support/columns.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

void netcdf_ok(int status) {
    if (status != NC_NOERR) {
        throw std::runtime_error(nc_strerror(status));
    }
}

void put_values(int group, int id, const NetcdfFile::Variable& variable, std::vector<std::size_t> count) {
    std::string characters;
    std::vector<const char*> strings;
    for (std::string text : variable.texts) {
        text.resize(count.back());
        characters += text;
        strings.push_back(variable.texts[strings.size()].c_str());
    }
    const std::size_t given =
        variable.type == NC_CHAR ? characters.size() : variable.values.size() + strings.size();
    if (given == 0) {
        return;
    }
    const std::vector<std::size_t> start(count.size());
    if (!count.empty()) {
        count[0] = given / std::accumulate(count.begin() + 1, count.end(), std::size_t{1}, std::multiplies());
    }
    if (variable.type == NC_CHAR) {
        netcdf_ok(nc_put_vara_text(group, id, start.data(), count.data(), characters.data()));
    } else if (variable.type == NC_STRING) {
        netcdf_ok(nc_put_vara_string(group, id, start.data(), count.data(), strings.data()));
    } else {
        netcdf_ok(nc_put_vara_double(group, id, start.data(), count.data(), variable.values.data()));
    }
}

}  // namespace

NetcdfFile::NetcdfFile(const std::string& path, const std::vector<transport::Dimension>& dimensions,
                       int format) {
    netcdf_ok(nc_create(path.c_str(), format, &id_));
    for (const auto& [name, size] : dimensions) {
        int ignored = 0;
        netcdf_ok(nc_def_dim(id_, name.c_str(), size, &ignored));
    }
    netcdf_ok(nc_enddef(id_));
}

NetcdfFile::~NetcdfFile() {
    nc_close(id_);
}

NetcdfFile& NetcdfFile::add(const Variable& variable) {
    netcdf_ok(nc_redef(id_));
    int group = id_;
    const std::size_t slash = variable.name.find('/');
    if (const std::string name = variable.name.substr(0, slash);
        slash != std::string::npos && nc_inq_ncid(id_, name.c_str(), &group) != NC_NOERR) {
        netcdf_ok(nc_def_grp(id_, name.c_str(), &group));
    }
    std::vector<int> dimensions;
    std::vector<std::size_t> count;
    for (const std::string& name : variable.dimensions) {
        netcdf_ok(nc_inq_dimid(id_, name.c_str(), &dimensions.emplace_back()));
        netcdf_ok(nc_inq_dimlen(id_, dimensions.back(), &count.emplace_back()));
    }
    int id = 0;
    netcdf_ok(nc_def_var(group, variable.name.substr(slash + 1).c_str(), variable.type,
                         static_cast<int>(dimensions.size()), dimensions.data(), &id));
    if (!variable.chunk.empty()) {
        netcdf_ok(nc_def_var_chunking(group, id, NC_CHUNKED, variable.chunk.data()));
        netcdf_ok(nc_def_var_deflate(group, id, 1, 1, 1));
        netcdf_ok(nc_def_var_fletcher32(group, id, 1));
    }
    for (const auto& [name, value, type] : variable.attributes) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            netcdf_ok(nc_put_att_text(group, id, name.c_str(), text->size(), text->data()));
        } else {
            const auto& numbers = std::get<std::vector<double>>(value);
            netcdf_ok(nc_put_att_double(group, id, name.c_str(), type != NC_NAT ? type : variable.type,
                                        numbers.size(), numbers.data()));
        }
    }
    netcdf_ok(nc_enddef(id_));
    put_values(group, id, variable, count);
    return *this;
}

std::vector<double> counting(std::size_t count, double first) {
    std::vector<double> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

std::shared_ptr<const transport::Catalogue> catalogue_at(std::vector<std::string> locations) {
    return transport::open_catalogue({std::move(locations)}, {.threads = 2});
}

std::shared_ptr<const transport::Source> table_at(const std::string& location,
                                                  const std::vector<std::string>& columns) {
    const auto catalogue = catalogue_at({location});
    return catalogue->open(catalogue->table_for(columns), transport::BlockOrder::fastest);
}

std::string refusal_of(std::vector<std::string> locations) try {
    const auto catalogue = catalogue_at(std::move(locations));
    const auto source = catalogue->open(catalogue->table_for({}), transport::BlockOrder::fastest);
    for (std::size_t block = 0; block < source->blocks(); ++block) {
        for (std::size_t column = 0; column < source->table().columns.size(); ++column) {
            EXPECT_EQ(source->read(column, block).rows, source->block_rows(block));
        }
    }
    return {};
} catch (const transport::Error& error) {
    return error.what();
}

std::string column_names(const transport::Source& source) {
    std::string names;
    for (const transport::Column& column : source.table().columns) {
        names += ' ' + column.name;
    }
    return names.substr(1);
}

std::string cells_of(const transport::Source& source, std::string_view column) {
    std::string cells;
    if (transport::is_integer(column_of(source, column).type)) {
        for (const auto& text : texts_in(source, column)) {
            cells += ' ' + text.value_or("-");
        }
    } else {
        for (const double number : numbers_in(source, column)) {
            cells += std::isnan(number) ? " -" : fmt::format(" {:.7g}", number);
        }
    }
    return cells.erase(0, 1);
}

std::string report_of(const transport::Source& source) {
    std::string report;
    for (const transport::Note& note : source.table().notes) {
        report += fmt::format("{} {}: {}\n", name_of(note.topic), note.subject, note.text);
    }
    return report;
}

transport::Column column_of(const transport::Source& source, std::string_view column) {
    return source.table().columns[source.table().find(column).value()];
}

}  // namespace terascope::test
