#pragma once

#include "mining/algorithms/teramap.hpp"
#include "mining/output/netcdf_output.hpp"

namespace terascope::mining {

/// A TeraMap as NetCDF. It takes the histograms one by one, so they need not fit in memory together.
class MapFile {
public:
    MapFile(const std::string& path, const QueryContext& context) : file_(path, "TeraMap", context) {}

    /// Writes the columns' statistics and the correlations.
    void begin(const TeraMap& map);
    void add_histogram(std::size_t pair, std::span<const double> histogram) {
        file_.write_one(histogram_, pair, histogram);
    }
    void commit(const TeraMap& map);

private:
    NetcdfOutput file_;
    int histogram_ = -1;
    int information_ = -1;
};

}  // namespace terascope::mining
