#include "mining/output/grid_file.hpp"

#include <algorithm>
#include <set>

#include "mining/statistics/bins.hpp"

namespace terascope::mining {
namespace {

/// A name that NetCDF takes, for a column that may be any expression.
std::string unused_name(std::string name, std::set<std::string>& used) {
    constexpr std::size_t longest = 100;
    name.resize(std::min(name.size(), longest));
    std::ranges::replace_if(
        name, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
    while (!used.insert(name).second) {
        name += '_';
    }
    return name;
}

NetcdfOutput::Attributes attributes_of(const transport::Column& column, const std::string& long_name) {
    return {{"long_name", long_name}, {"units", column.units}, {"calendar", column.calendar}};
}

}  // namespace

void write_grid(NetcdfOutput& file, const Grid& grid, const std::string& mean, const QueryContext& context) {
    using Type = NetcdfOutput::Type;
    std::set<std::string> names{"", "count", "mean"};
    std::vector<int> dimensions;
    for (const GridAxis& axis : grid.axes) {
        const transport::Expression expression = context.compile(axis.column);
        const transport::Column& column = expression.column();
        const std::string name = unused_name(column.name, names);
        const int dimension = dimensions.emplace_back(file.dimension(name, axis.bins));
        const Bins bins{axis.low, axis.high, axis.bins};
        std::vector<double> centres;
        for (std::uint32_t bin = 0; bin < axis.bins; ++bin) {
            centres.push_back(bins.centre(bin));
        }
        file.write(file.variable(name, Type::real, {dimension}, attributes_of(column, column.name)), centres);

        if (const auto categories = expression.categories();
            categories && axis.low == -0.5 && bins.width() == 1) {
            std::vector<std::string> labels(axis.bins);
            for (std::size_t code = 0; code < std::min(labels.size(), categories->size()); ++code) {
                labels[code] = categories->text(static_cast<std::int32_t>(code));
            }
            file.write(file.variable(unused_name(name + "_label", names), Type::text, {dimension},
                                     {{"long_name", column.name}}),
                       labels);
        }
    }
    const bool weighted = !context.scope().weight.empty();
    file.write(file.variable("count", weighted ? Type::real : Type::whole, dimensions,
                             {{"long_name", weighted ? "weight of the rows in the bin" : "rows in the bin"}}),
               grid.counts);
    if (!mean.empty()) {
        const transport::Column column = context.compile(mean).column();
        file.write(file.variable("mean", Type::real, dimensions,
                                 attributes_of(column, "mean of " + column.name), true),
                   grid.means);
    }
    file.commit();
}

}  // namespace terascope::mining
