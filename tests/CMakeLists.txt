find_package(Qt6 REQUIRED COMPONENTS Test)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
find_library(CMARK_EXTENSIONS cmark-gfm-extensions REQUIRED)

add_library(test-support STATIC)
add_sources_under(test-support support)
target_link_libraries(test-support
    PUBLIC cli Qt6::Test
    PRIVATE SQLite::SQLite3 PkgConfig::cmark ${CMARK_EXTENSIONS})
target_precompile_headers(test-support PRIVATE ${STANDARD_HEADERS} <QTest>)
# Relative, so that checkouts share the compiler's cache.
set_property(SOURCE support/Test.cpp PROPERTY COMPILE_DEFINITIONS
    SOURCE_FOLDER="$<PATH:RELATIVE_PATH,${PROJECT_SOURCE_DIR},${CMAKE_CURRENT_BINARY_DIR}>")

# Few programs hold all the tests, since linking is slow. Each file is a test of its own in ctest.
function(add_test_program name main)
    add_executable(${name} ${main})
    add_sources_under(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE test-support)
    target_precompile_headers(${name} PRIVATE ${STANDARD_HEADERS} <QTest>)
    # Tests spend their time in the product's code, and compile twice as fast unoptimised.
    target_compile_options(${name} PRIVATE -O0)
    add_dependencies(${name} benchtrail)
    get_target_property(sources ${name} SOURCES)
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM test)
        add_test(NAME ${test} COMMAND ${name} ${test})
        set_tests_properties(${test} PROPERTIES TIMEOUT 900)
    endforeach()
endfunction()

add_test_program(core-tests CoreMain.cpp model importers app)
add_subdirectory(collectors)

add_test(NAME FirstWeekTest COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/ci/first_week.py $<TARGET_FILE:benchtrail>)
set_tests_properties(FirstWeekTest PROPERTIES TIMEOUT 900)

if(BENCHTRAIL_FUZZ)
    target_compile_definitions(core-tests PRIVATE BENCHTRAIL_SANITIZED)
    target_compile_options(model PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(importers PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(reader-fuzzer fuzz/ReaderFuzzer.cpp support/Readers.cpp)
    target_link_libraries(reader-fuzzer PRIVATE importers -fsanitize=fuzzer)
    set_target_properties(reader-fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
if(NOT BENCHTRAIL_WINDOW)
    return()
endif()

add_test(NAME GuidesTest COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/guides/follow.py $<TARGET_FILE:benchtrail>)
set_tests_properties(GuidesTest PROPERTIES TIMEOUT 900)

# Debian's own Python, since that is the one which has its Selenium.
add_test(NAME SiteTest COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/site/browser.py $<TARGET_FILE:benchtrail>)
set_tests_properties(SiteTest PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)

add_library(window-support STATIC)
add_sources_under(window-support window)
target_link_libraries(window-support PUBLIC gui test-support)
target_compile_options(window-support PRIVATE -O0)

add_test_program(window-tests WindowMain.cpp views)
add_dependencies(core-tests benchtrail-gui)
target_link_libraries(window-tests PRIVATE window-support collector-support)
add_dependencies(window-tests benchtrail-gui)

add_executable(detection-bench bench/DetectionBench.cpp)
target_link_libraries(detection-bench PRIVATE model)
add_executable(window-bench bench/WindowBench.cpp bench/LargeProject.cpp)
target_link_libraries(window-bench PRIVATE window-support QCustomPlotQt6::QCustomPlotQt6)
add_executable(tour tour/Tour.cpp)
target_link_libraries(tour PRIVATE window-support)
set_target_properties(detection-bench window-bench tour PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
