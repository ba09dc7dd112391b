find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
# The serial HDF5, which netCDF uses. VTK installs the MPI build beside it.
pkg_search_module(hdf5 REQUIRED IMPORTED_TARGET hdf5-serial hdf5)
pkg_check_modules(formats REQUIRED IMPORTED_TARGET netcdf cfitsio libisal libdeflate)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

add_library(transport STATIC)
terascope_add_sources(transport .)
target_include_directories(transport PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(transport PUBLIC Threads::Threads fmt::fmt cereal::cereal PkgConfig::hdf5
                                       PkgConfig::formats PkgConfig::highway)
# Vector code is built for plain x86-64, SSE4, AVX2 and AVX-512, or for NEON.
target_compile_definitions(transport PUBLIC TERASCOPE_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
