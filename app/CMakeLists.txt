add_library(workflows STATIC)
add_sources_under(workflows workflows)
target_link_libraries(workflows PUBLIC collectors)
target_precompile_headers(workflows PRIVATE ${STANDARD_HEADERS})

# Embed the static site's files in the program, with dygraphs from the system's package.
find_path(DYGRAPHS dygraph.min.js PATHS /usr/share/javascript/dygraphs REQUIRED)
set(site ${PROJECT_SOURCE_DIR}/resources/site)
qt_add_resources(workflows site PREFIX /site BASE ${site}
    FILES ${site}/index.html ${site}/site.css ${site}/site.js)
qt_add_resources(workflows dygraphs PREFIX /site BASE ${DYGRAPHS}
    FILES ${DYGRAPHS}/dygraph.min.css ${DYGRAPHS}/dygraph.min.js)

add_library(cli STATIC)
add_sources_under(cli cli)
target_link_libraries(cli PUBLIC workflows PRIVATE CLI11::CLI11)
target_precompile_headers(cli REUSE_FROM workflows)

# Each build looks up the commit, and rewrites Version.cpp only if the commit has changed.
add_custom_target(version
    COMMAND ${CMAKE_COMMAND} -DRELEASE=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/Version.cmake
    BYPRODUCTS Version.cpp)
add_library(version-text OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Version.cpp)
target_link_libraries(cli PRIVATE version-text)

add_executable(benchtrail benchtrail.cpp)
# With mimalloc, large imports take a third less time, since one thread frees what others allocate.
find_package(mimalloc QUIET)
target_link_libraries(benchtrail PRIVATE $<TARGET_NAME_IF_EXISTS:mimalloc> cli)
if(TARGET mimalloc)
    target_sources(benchtrail PRIVATE Allocation.cpp)
endif()
add_dependencies(benchtrail benchtrail-hip)

install(TARGETS benchtrail benchtrail-hip COMPONENT cli)
add_custom_target(programs DEPENDS benchtrail benchtrail-hip)
if(NOT BENCHTRAIL_WINDOW)
    return()
endif()

add_library(gui STATIC)
add_sources_under(gui gui)
target_link_libraries(gui PUBLIC workflows views)
target_precompile_headers(gui PRIVATE ${STANDARD_HEADERS} ${WIDGET_HEADERS})

add_executable(benchtrail-gui benchtrail-gui.cpp)
qt_add_resources(benchtrail-gui icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/${APPLICATION_ID}.svg)
target_compile_definitions(benchtrail-gui PRIVATE APPLICATION_ID="${APPLICATION_ID}")
install(TARGETS benchtrail-gui COMPONENT gui)
target_link_libraries(benchtrail-gui PRIVATE gui)

add_dependencies(programs benchtrail-gui)
