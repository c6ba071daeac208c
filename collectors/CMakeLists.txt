add_subdirectory(hip)

add_library(collectors STATIC)
add_sources_under(collectors suites revisions)
target_link_libraries(collectors PUBLIC importers)
target_precompile_headers(collectors PRIVATE ${STANDARD_HEADERS})
