find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_library(test_support STATIC)
terascope_add_sources(test_support support)
target_link_libraries(test_support PUBLIC transport GTest::gtest GTest::gmock)
target_compile_definitions(test_support PRIVATE TERASCOPE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# For the tests that run our real programs.
add_library(test_programs STATIC)
terascope_add_sources(test_programs programs)
target_link_libraries(test_programs PUBLIC test_support app_common nlohmann_json::nlohmann_json)
add_dependencies(test_programs terascope)

# One test program for the cases below a folder.
function(terascope_add_tests folder)
  string(REPLACE "/" "_" name ${folder}_tests)
  add_executable(${name})
  terascope_add_sources(${name} ${folder})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${ARGN})
  target_compile_options(${name} PRIVATE -O0)  # Tests take longer to optimise than to run.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

terascope_add_tests(transport)
terascope_add_tests(netram netram)
terascope_add_tests(mining mining)
terascope_add_tests(backend test_programs)
terascope_add_tests(cli test_programs)

add_executable(back_end_bench)
terascope_add_sources(back_end_bench bench)
target_link_libraries(back_end_bench PRIVATE test_programs)

if(TERASCOPE_GUI)
  terascope_add_tests(viz session test_programs)
  terascope_add_tests(desktop session test_programs)
  add_dependencies(desktop_tests terascope-window)
  add_subdirectory(screenshots)
endif()
