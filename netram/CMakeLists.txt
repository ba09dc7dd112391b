set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

add_library(netram STATIC)
terascope_add_sources(netram .)
target_link_libraries(netram PUBLIC transport PRIVATE MPI::MPI_CXX)
