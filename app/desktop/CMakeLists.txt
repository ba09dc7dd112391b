set(FLTK_SKIP_FLUID ON)
set(FLTK_SKIP_FORMS ON)
set(FLTK_SKIP_IMAGES ON)
set(FLTK_SKIP_OPENGL ON)
find_package(FLTK REQUIRED)
find_package(X11 REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-xlib)

# All of the workbench that needs no window.
add_library(session STATIC)
terascope_add_sources(session session)
target_link_libraries(session PUBLIC viz app_common PRIVATE pugixml::pugixml)

add_executable(terascope-window)
terascope_add_sources(terascope-window program script toolkit ui window)
target_include_directories(terascope-window SYSTEM PRIVATE ${FLTK_INCLUDE_DIR})
target_link_libraries(terascope-window PRIVATE session resources ${FLTK_LIBRARIES} PkgConfig::cairo X11::X11 X11::Xau)
