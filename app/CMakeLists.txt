find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the command line and the window share: their options, and the way to a back end.
add_library(app_common STATIC)
terascope_add_sources(app_common cli client)
target_link_libraries(app_common PUBLIC mining CLI11::CLI11)

add_executable(terascope)
terascope_add_sources(terascope main)
target_link_libraries(terascope PRIVATE app_common nlohmann_json::nlohmann_json)

add_executable(terascope-backend)
terascope_add_sources(terascope-backend backend)
target_link_libraries(terascope-backend PRIVATE mining)
add_dependencies(terascope terascope-backend)

if(TERASCOPE_GUI)
  add_subdirectory(desktop)
endif()
