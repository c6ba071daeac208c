add_library(workflows STATIC)
add_sources_under(workflows workflows)
target_link_libraries(workflows PUBLIC collectors)
target_precompile_headers(workflows PRIVATE ${STANDARD_HEADERS})

add_library(cli STATIC)
add_sources_under(cli cli)
target_link_libraries(cli PUBLIC workflows PRIVATE CLI11::CLI11)
target_precompile_headers(cli REUSE_FROM workflows)
set_property(SOURCE cli/Cli.cpp PROPERTY COMPILE_DEFINITIONS BENCHTRAIL_VERSION="${PROJECT_VERSION}")

add_executable(benchtrail benchtrail.cpp)
target_link_libraries(benchtrail PRIVATE cli)
add_dependencies(benchtrail benchtrail-hip)

add_library(gui STATIC)
add_sources_under(gui gui)
target_link_libraries(gui PUBLIC workflows views)
target_precompile_headers(gui PRIVATE ${STANDARD_HEADERS} ${WIDGET_HEADERS})

add_executable(benchtrail-gui benchtrail-gui.cpp)
target_link_libraries(benchtrail-gui PRIVATE gui)

add_custom_target(programs DEPENDS benchtrail benchtrail-gui benchtrail-hip)
