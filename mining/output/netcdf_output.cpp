#include "mining/output/netcdf_output.hpp"

#include <fmt/format.h>
#include <netcdf.h>

#include <array>

#include "mining/query/undefined.hpp"
#include "transport/support/error.hpp"
#include "transport/support/library_lock.hpp"

namespace terascope::mining {

NetcdfOutput::NetcdfOutput(const std::string& path, const std::string& title, const QueryContext& context)
    : file_(path, context.files().paths) {
    const auto lock = transport::lock_hdf5();
    check(nc_create(file_.draft().c_str(), NC_NETCDF4 | NC_CLOBBER, &id_));
    const Scope& scope = context.scope();
    describe(NC_GLOBAL, {{"Conventions", "CF-1.9"},
                         {"title", title},
                         {"source", "TeraScope " TERASCOPE_VERSION},
                         {"terascope_format", "1"},
                         {"input", fmt::format("{}", fmt::join(scope.source.locations, ", "))},
                         {"comment", context.source().table().synthetic ? "From synthetic data" : ""},
                         {"where", scope.where},
                         {"weight", scope.weight}});
}

NetcdfOutput::~NetcdfOutput() {
    if (id_ >= 0) {
        const auto lock = transport::lock_hdf5();
        nc_close(id_);
    }
}

void NetcdfOutput::check(int status) const {
    if (status != NC_NOERR) {
        transport::fail("Cannot write {}: {}.", file_.destination().string(), nc_strerror(status));
    }
}

void NetcdfOutput::describe(int variable, const Attributes& attributes) {
    for (const auto& [name, value] : attributes) {
        if (!value.empty()) {
            check(nc_put_att_text(id_, variable, name.c_str(), value.size(), value.data()));
        }
    }
}

int NetcdfOutput::dimension(const std::string& name, std::size_t size) {
    const auto lock = transport::lock_hdf5();
    int dimension = 0;
    check(nc_def_dim(id_, name.c_str(), size, &dimension));
    return dimension;
}

int NetcdfOutput::variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                           const Attributes& attributes, bool may_be_undefined) {
    constexpr std::array<nc_type, 3> stored{NC_DOUBLE, NC_INT64, NC_STRING};
    const auto lock = transport::lock_hdf5();
    int variable = 0;
    check(nc_def_var(id_, name.c_str(), stored.at(static_cast<std::size_t>(type)),
                     static_cast<int>(dimensions.size()), dimensions.data(), &variable));
    if (may_be_undefined) {
        check(nc_def_var_fill(id_, variable, NC_FILL, &undefined));
    } else if (type != Type::text) {
        check(nc_def_var_fill(id_, variable, NC_NOFILL, nullptr));
    }
    describe(variable, attributes);
    return variable;
}

void NetcdfOutput::write(int variable, std::span<const double> values) {
    const auto lock = transport::lock_hdf5();
    check(values.empty() ? NC_NOERR : nc_put_var_double(id_, variable, values.data()));
}

void NetcdfOutput::write(int variable, const std::vector<std::string>& texts) {
    std::vector<const char*> pointers;
    pointers.reserve(texts.size());
    for (const std::string& text : texts) {
        pointers.push_back(text.c_str());
    }
    const auto lock = transport::lock_hdf5();
    check(texts.empty() ? NC_NOERR : nc_put_var_string(id_, variable, pointers.data()));
}

void NetcdfOutput::write_one(int variable, std::size_t index, std::span<const double> values) {
    const auto lock = transport::lock_hdf5();
    int rank = 0;
    check(nc_inq_varndims(id_, variable, &rank));
    std::vector<int> dimensions(rank);
    check(nc_inq_vardimid(id_, variable, dimensions.data()));
    std::vector<std::size_t> start(rank);
    std::vector<std::size_t> count(rank, 1);
    start.at(0) = index;
    for (int axis = 1; axis < rank; ++axis) {
        check(nc_inq_dimlen(id_, dimensions[axis], &count[axis]));
    }
    check(nc_put_vara_double(id_, variable, start.data(), count.data(), values.data()));
}

void NetcdfOutput::commit() {
    const auto lock = transport::lock_hdf5();
    check(nc_close(std::exchange(id_, -1)));
    file_.commit();
}

}  // namespace terascope::mining
