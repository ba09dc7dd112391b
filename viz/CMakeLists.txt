find_package(OpenGL REQUIRED COMPONENTS GLX)
find_package(X11 REQUIRED)
find_package(VTK 9 REQUIRED COMPONENTS CommonCore CommonDataModel FiltersCore RenderingCore RenderingOpenGL2)
pkg_check_modules(painting REQUIRED IMPORTED_TARGET pangocairo libpng)

add_library(viz STATIC)
terascope_add_sources(viz .)
target_link_libraries(viz PUBLIC mining PRIVATE resources PkgConfig::painting OpenGL::GLX X11::X11 ${VTK_LIBRARIES})
