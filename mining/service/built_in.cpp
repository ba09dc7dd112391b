#include "mining/service/service.hpp"

namespace terascope::mining {

Registry built_in_algorithms() {
    Registry registry;
// Calls a function that an algorithm's own file defines.
#define TERASCOPE_REGISTER(function) \
    void function(Registry&);        \
    function(registry)

    TERASCOPE_REGISTER(register_describe);
    TERASCOPE_REGISTER(register_grid);
    TERASCOPE_REGISTER(register_ordering);
    TERASCOPE_REGISTER(register_points);
    TERASCOPE_REGISTER(register_profile);
    TERASCOPE_REGISTER(register_ranking);
    TERASCOPE_REGISTER(register_rows);
    TERASCOPE_REGISTER(register_snap);
    TERASCOPE_REGISTER(register_teramap);
#undef TERASCOPE_REGISTER
    return registry;
}

}  // namespace terascope::mining
