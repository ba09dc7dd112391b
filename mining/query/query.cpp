#include "mining/query/query.hpp"

#include <charconv>
#include <cmath>

#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

template <typename Number>
Number parsed(const std::string& name, const std::string& text) {
    Number number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size()) {
        transport::fail(R"(The query's parameter "{}" cannot be "{}".)", name, text);
    }
    return number;
}

}  // namespace

std::string Query::text(const std::string& name) const {
    const auto found = parameters.find(name);
    return found == parameters.end() ? std::string() : found->second;
}

double Query::number(const std::string& name, double otherwise) const {
    return parameters.contains(name) ? parsed<double>(name, text(name)) : otherwise;
}

std::uint64_t Query::count(const std::string& name, std::uint64_t otherwise) const {
    return parameters.contains(name) ? parsed<std::uint64_t>(name, text(name)) : otherwise;
}

}  // namespace terascope::mining
