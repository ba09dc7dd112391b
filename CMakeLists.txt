cmake_minimum_required(VERSION 3.25)
project(TeraScope VERSION 0.1.0 LANGUAGES C CXX)  # VTK's and HDF5's look-ups need C.

option(TERASCOPE_GUI "Build the window, which needs FLTK and VTK" ON)
option(TERASCOPE_TESTS "Build the tests" OFF)
set(TERASCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Fused multiply-adds are written out where wanted: bin edges must round alike on every processor.
# GCC 12's -Wrestrict misfires inside std::string.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                    -ffp-contract=off -fno-math-errno)
# Each program loads only the libraries that it calls, which keeps the command line quick to start.
add_link_options(LINKER:--as-needed)
if(TERASCOPE_SANITIZE)
  add_compile_options(-fsanitize=${TERASCOPE_SANITIZE} -fno-sanitize-recover=all -O1 -g1
                      -Wno-maybe-uninitialized)
  add_link_options(-fsanitize=${TERASCOPE_SANITIZE})
endif()

# Adds every .cpp below the given folders to a target. In a unity build each folder is one unit.
# A file named *_simd.cpp is compiled alone, and once for each vector width (Highway).
function(terascope_add_sources target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    if(source MATCHES "_simd\\.cpp$")
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      if(NOT TERASCOPE_SANITIZE)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
      endif()
    else()
      cmake_path(NORMAL_PATH source OUTPUT_VARIABLE folder)
      cmake_path(GET folder PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(REPLACE "/" "_" group ${folder})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

add_subdirectory(transport)
add_subdirectory(netram)
add_subdirectory(mining)
if(TERASCOPE_GUI)
  add_subdirectory(resources)
  add_subdirectory(viz)
endif()
add_subdirectory(app)
if(TERASCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
