cmake_minimum_required(VERSION 3.25)
project(benchtrail VERSION 0.2.0 LANGUAGES CXX)

include(GNUInstallDirs)
set(APPLICATION_ID org.benchtrail.Benchtrail)

option(BENCHTRAIL_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)
option(BENCHTRAIL_WINDOW "Build the window, which needs Qt Widgets and QCustomPlot" ON)
option(BENCHTRAIL_FUZZ "Build the fuzzer of the readers, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# With the compiler's macros, the moc of Qt 6.4 reads <concepts> and fails on it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${BENCHTRAIL_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets checkouts share the cache; the rest admits precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
if(BENCHTRAIL_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg)
    find_package(QCustomPlotQt6 REQUIRED)
endif()
find_package(SQLite3 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libgit2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(binaries REQUIRED IMPORTED_TARGET libelf libzstd liblz4 zlib)
find_path(MSGPACK_HEADERS msgpack.hpp REQUIRED)
find_library(LIBIBERTY iberty REQUIRED)

# Designated initialisers leave the remaining members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
# Qt asks for -fPIC, under which GCC would not inline a function that a library could replace.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
include_directories(${PROJECT_SOURCE_DIR})

# Adds every source under the given folders, so that a new file needs no edit here.
function(add_sources_under target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
    endforeach()
endfunction()

set(STANDARD_HEADERS <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <optional> <set> <span> <string> <unordered_map> <vector> <fmt/format.h>)
set(WIDGET_HEADERS <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMainWindow> <QMenu>
    <QPainter> <QPlainTextEdit> <QPushButton> <QSplitter> <QTabWidget> <QTreeView>)

add_subdirectory(model)
add_subdirectory(importers)
add_subdirectory(collectors)
if(BENCHTRAIL_WINDOW)
    add_subdirectory(views)
endif()
add_subdirectory(app)
add_subdirectory(resources)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
