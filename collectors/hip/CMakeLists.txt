# Also a project of its own, for a GPU machine that has only a compiler:
#   cmake -S collectors/hip -B build-hip && cmake --build build-hip
cmake_minimum_required(VERSION 3.16)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(benchtrail-hip LANGUAGES CXX)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
find_package(Threads REQUIRED)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.hip)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernels})
set(KERNEL_ENTRIES "")
foreach(kernel IN LISTS kernels)
    get_filename_component(name ${kernel} NAME_WE)
    file(READ ${kernel} text)
    string(APPEND KERNEL_ENTRIES "        {\"${name}\", R\"hip(${text})hip\"},\n")
endforeach()
configure_file(KernelText.cpp.in KernelText.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "benchtrail-hip\\.cpp$")
add_library(hip-worker STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/KernelText.cpp)
target_compile_features(hip-worker PUBLIC cxx_std_20)
target_include_directories(hip-worker PUBLIC ../..)
target_link_libraries(hip-worker PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

add_executable(benchtrail-hip benchtrail-hip.cpp)
target_link_libraries(benchtrail-hip PRIVATE hip-worker)
# A bundled C++ library would be forced on ROCm, which the worker loads.
option(BENCHTRAIL_STATIC_WORKER "Link the C++ library into the worker, for the portable packages" OFF)
if(BENCHTRAIL_STATIC_WORKER)
    target_link_options(benchtrail-hip PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
