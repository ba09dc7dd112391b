#pragma once

#include <string_view>

#include "mining/query/reply.hpp"

// The control channel between a client and rank 0, in frames (transport::FrameChannel). The back
// end speaks first, with the greeting. Then the client sends Requests, and the back end sends each
// Reply as two frames: the Reply without its result, and the result.
namespace terascope::mining {

inline constexpr std::string_view control_greeting = "TeraScope " TERASCOPE_VERSION ", protocol 1";
inline constexpr std::uint64_t max_request_bytes = 64U << 20U;
inline constexpr std::uint64_t max_result_bytes = 8ULL << 30U;

struct Request {
    enum class Kind : std::uint8_t { submit, cancel, forget_results };

    Kind kind = Kind::submit;
    QueryId id = 0;
    std::string ddml;
    Delivery delivery;

    void serialize(auto& archive) { archive(kind, id, ddml, delivery); }
};

}  // namespace terascope::mining
