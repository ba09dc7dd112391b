#include "tests/support/table_file.hpp"

#include <hdf5.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>

namespace terascope::test {
namespace {

constexpr std::size_t awkward_kinds = 12;

double awkward_value(std::size_t kind, std::size_t row, double shared, double noise) {
    const double gap = std::nan("");
    const bool on_land = row % 700 < 250;
    switch (kind) {
        case 0:
            return shared + noise;
        case 1:
            return 1e9 + 1e-2 * (shared - 0.5 * noise);
        case 2:
            return static_cast<float>(std::exp(2 * shared));
        case 3:
            return std::clamp(std::round(3 * shared + noise), -8.0, 8.0);
        case 4:
            return static_cast<double>(row) + 1e-3 * noise;
        case 5:
            return noise > 2.3 ? gap : static_cast<float>(280 + shared * shared);
        case 6:
            return on_land ? gap : static_cast<float>(noise - shared);
        case 7:
            return on_land ? 1e7 * noise : 0.3;
        case 8:
            return on_land ? gap : shared;
        case 9:
            return noise > 2 ? INFINITY : (noise < 0 ? gap : shared + noise);
        case 10:
            return on_land ? -1e9 : 1e-3 * (shared + noise);
        default:
            return 0.1;
    }
}

}  // namespace

void write_table(const std::string& path, const std::vector<TestColumn>& columns) {
    const hid_t file = H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    bool written = file >= 0;
    for (const TestColumn& column : columns) {
        const hsize_t rows = column.values.size();
        const hid_t space = H5Screate_simple(1, &rows, nullptr);
        const hid_t type = is_integer(column.type)
                               ? (size_of(column.type) == 8 ? H5T_STD_I64LE : H5T_STD_I16LE)
                               : (size_of(column.type) == 4 ? H5T_IEEE_F32LE : H5T_IEEE_F64LE);
        const hid_t dataset =
            H5Dcreate2(file, column.name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
        written = written && H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                                      column.values.data()) >= 0;
        H5Dclose(dataset);
        H5Sclose(space);
    }
    if (H5Fclose(file) < 0 || !written) {
        throw std::runtime_error("cannot write " + path);
    }
}

std::vector<TestColumn> awkward_columns(unsigned seed, std::size_t rows, std::size_t count) {
    using transport::ValueType;
    std::vector<TestColumn> columns;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t kind = index % awkward_kinds;
        const bool single = kind == 2 || kind == 5 || kind == 6;
        columns.push_back(
            {"c" + std::to_string(index),
             {},
             kind == 3 ? ValueType::int16 : (single ? ValueType::float32 : ValueType::float64)});
    }
    std::mt19937_64 random(seed);
    std::normal_distribution<double> normal;
    for (std::size_t row = 0; row < rows; ++row) {
        const double shared = normal(random);
        for (std::size_t index = 0; index < count; ++index) {
            columns[index].values.push_back(
                awkward_value(index % awkward_kinds, row, shared, normal(random)));
        }
    }
    return columns;
}

}  // namespace terascope::test
