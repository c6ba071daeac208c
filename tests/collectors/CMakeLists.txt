# Stands in for HIP and hiprtc. It lies beside the test programs, and is never installed.
add_library(cpu-double MODULE)
add_sources_under(cpu-double double)
target_compile_definitions(cpu-double PRIVATE HOST_COMPILER="${CMAKE_CXX_COMPILER}")
set_target_properties(cpu-double PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(collector-support STATIC Tools.cpp HipHeaders.cpp)
target_link_libraries(collector-support PUBLIC test-support hip-worker)
target_compile_options(collector-support PRIVATE -O0)
add_dependencies(collector-support cpu-double benchtrail-hip)

file(GLOB tests CONFIGURE_DEPENDS *Test.cpp)
add_executable(collector-tests ../CoreMain.cpp ${tests})
set_target_properties(collector-tests PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(collector-tests PRIVATE collector-support)
target_precompile_headers(collector-tests PRIVATE ${STANDARD_HEADERS} <QTest>)
target_compile_options(collector-tests PRIVATE -O0)

list(FILTER tests EXCLUDE REGEX "/Real[A-Za-z]+\\.cpp$")
foreach(source IN LISTS tests)
    cmake_path(GET source STEM test)
    add_test(NAME ${test} COMMAND collector-tests ${test})
    set_tests_properties(${test} PROPERTIES TIMEOUT 600)
endforeach()

# Each check that needs a real tool is a test of its own, so that ctest lists those that it skipped.
function(add_tool_test name)
    add_test(NAME ${name} COMMAND collector-tests ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SKIP   :" LABELS real-tool)
endfunction()
add_tool_test(DebiansHipTest RealCompilersTest debiansHip)
add_tool_test(Hip6Test RealCompilersTest hip6)
add_tool_test(NvrtcTest RealCompilersTest nvrtc)
add_tool_test(IreeTest RealIreeTest)
add_tool_test(SlurmTest RealSlurmTest)

# The worker declares HIP's functions with opaque pointers, which UBSan takes for other types.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_compile_options(hip-worker PUBLIC -fno-sanitize=function)
endif()
