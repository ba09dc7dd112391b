#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "mining/executor/query_context.hpp"
#include "transport/support/output_file.hpp"

namespace terascope::mining {

/// A query's result as a CF NetCDF-4 file, which appears whole or not at all. Calls throw
/// transport::Error.
class NetcdfOutput {
public:
    enum class Type : std::uint8_t { real, whole, text };
    using Attributes = std::map<std::string, std::string>;  ///< Those with empty values are left out.

    /// The file records the query's source, filter and weight.
    NetcdfOutput(const std::string& path, const std::string& title, const QueryContext& context);
    NetcdfOutput(const NetcdfOutput&) = delete;
    NetcdfOutput& operator=(const NetcdfOutput&) = delete;
    ~NetcdfOutput();

    int dimension(const std::string& name, std::size_t size);
    /// With `may_be_undefined`, NaN is declared as the fill value.
    int variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                 const Attributes& attributes, bool may_be_undefined = false);

    void write(int variable, std::span<const double> values);
    void write(int variable, const std::vector<std::string>& texts);
    /// Writes all values that have `index` in the variable's first dimension.
    void write_one(int variable, std::size_t index, std::span<const double> values);

    void commit();

private:
    void check(int status) const;
    void describe(int variable, const Attributes& attributes);

    transport::OutputFile file_;
    int id_ = -1;
};

}  // namespace terascope::mining
