#include "resources/resources.hpp"

#include <map>

namespace terascope::resources {

std::string_view file(std::string_view name) {
    static const std::map<std::string_view, std::string_view> files{
#include "files.inc"
    };
    return files.at(name);
}

}  // namespace terascope::resources
