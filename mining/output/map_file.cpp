#include "mining/output/map_file.hpp"

namespace terascope::mining {
namespace {

template <typename Value = double>
std::vector<Value> each(const auto& items, const auto& field) {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const auto& item : items) {
        values.push_back(static_cast<Value>(std::invoke(field, item)));
    }
    return values;
}

std::vector<double> correlation_matrix(const TeraMap& map) {
    const std::size_t size = map.columns.size();
    std::vector<double> matrix(size * size);
    for (std::size_t index = 0; index < size; ++index) {
        matrix[index * size + index] = map.columns[index].deviation > 0 ? 1 : undefined;
    }
    for (const PairStatistics& pair : map.pairs) {
        matrix[pair.x * size + pair.y] = matrix[pair.y * size + pair.x] = pair.r;
    }
    return matrix;
}

}  // namespace

void MapFile::begin(const TeraMap& map) {
    using Type = NetcdfOutput::Type;
    using Statistics = ColumnStatistics;
    const auto define = [&](const char* name, Type type, const std::vector<int>& dimensions,
                            const char* meaning) {
        return file_.variable(name, type, dimensions, {{"long_name", meaning}}, type == Type::real);
    };
    const int column = file_.dimension("column", map.columns.size());
    const int column2 = file_.dimension("column2", map.columns.size());
    const int pair = file_.dimension("pair", map.pairs.size());

    const auto names = each<std::string>(map.columns, [](const Statistics& one) { return one.column.name; });
    file_.write(define("column", Type::text, {column}, "column"), names);
    file_.write(define("column2", Type::text, {column2}, "column"), names);
    file_.write(define("column_units", Type::text, {column}, "units of the column"),
                each<std::string>(map.columns, [](const Statistics& one) { return one.column.units; }));
    file_.write(define("count", Type::whole, {column}, "finite values"),
                each(map.columns, &Statistics::count));
    file_.write(define("missing", Type::whole, {column}, "missing and infinite values"),
                each(map.columns, &Statistics::missing));
    file_.write(define("min", Type::real, {column}, "minimum"), each(map.columns, &Statistics::min));
    file_.write(define("max", Type::real, {column}, "maximum"), each(map.columns, &Statistics::max));
    file_.write(define("mean", Type::real, {column}, "mean"), each(map.columns, &Statistics::mean));
    file_.write(define("std", Type::real, {column}, "standard deviation"),
                each(map.columns, &Statistics::deviation));
    file_.write(define("r", Type::real, {column, column2}, "Pearson correlation"), correlation_matrix(map));

    file_.write(define("pair_x", Type::text, {pair}, "column along x_bin"),
                each<std::string>(map.pairs, [&](const PairStatistics& one) { return names[one.x]; }));
    file_.write(define("pair_y", Type::text, {pair}, "column along y_bin"),
                each<std::string>(map.pairs, [&](const PairStatistics& one) { return names[one.y]; }));
    file_.write(define("pair_count", Type::whole, {pair}, "rows where both columns are finite"),
                each(map.pairs, &PairStatistics::count));
    if (map.bins == 0) {
        return;
    }
    file_.write(define("low", Type::real, {column}, "lower edge of the first bin"),
                each(map.columns, &Statistics::low));
    file_.write(define("high", Type::real, {column}, "upper edge of the last bin"),
                each(map.columns, &Statistics::high));
    information_ =
        define("mutual_information", Type::real, {pair}, "mutual information of the histogram, in bits");
    histogram_ =
        file_.variable("histogram", map.weighted ? Type::real : Type::whole,
                       {pair, file_.dimension("x_bin", map.bins), file_.dimension("y_bin", map.bins)},
                       {{"long_name", map.weighted ? "weight of the rows in the bin" : "rows in the bin"}});
}

void MapFile::commit(const TeraMap& map) {
    if (map.bins > 0) {
        file_.write(information_, each(map.pairs, &PairStatistics::mutual_information));
    }
    file_.commit();
}

}  // namespace terascope::mining
