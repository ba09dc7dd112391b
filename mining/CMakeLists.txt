find_package(pugixml REQUIRED)

add_library(mining STATIC)
terascope_add_sources(mining .)
target_link_libraries(mining PUBLIC netram pugixml::pugixml)
