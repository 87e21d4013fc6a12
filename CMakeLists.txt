cmake_minimum_required(VERSION 3.21)

file(READ package.json package_json)
string(JSON package_version GET "${package_json}" version)
string(REGEX MATCH "^[0-9.]+" package_version "${package_version}")
project(demifloat VERSION ${package_version} LANGUAGES CXX)

option(DEMIFLOAT_TESTS "Build the tests (needs GoogleTest)" OFF)
option(DEMIFLOAT_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(DEMIFLOAT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(DEMIFLOAT_WERROR "Treat warnings as errors" OFF)
option(DEMIFLOAT_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Settings from here on reach this directory and those below it, never a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${DEMIFLOAT_WERROR}>:-Werror>)
# A fused multiply-add would make results depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
endif()

if(DEMIFLOAT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

include(GNUInstallDirs)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/demifloat/*.cpp)
add_library(demifloat STATIC ${library_sources})
add_library(demifloat::demifloat ALIAS demifloat)
target_compile_features(demifloat PUBLIC cxx_std_20)
target_include_directories(demifloat PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(EMSCRIPTEN)
  # Planning loops over a few axes at most, so unrolling it would only add to the download.
  set(planning_sources ${library_sources})
  list(FILTER planning_sources INCLUDE REGEX "/src/demifloat/(dtype|number|tensor|ops)/[^/]+$")
  set_source_files_properties(${planning_sources} PROPERTIES
    COMPILE_OPTIONS -Os)
  add_subdirectory(bindings)
else()
  # So that it can be linked into a shared library, such as a Python extension.
  set_target_properties(demifloat PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

if(DEMIFLOAT_INSTALL)
  include(cmake/install.cmake)
endif()

if(DEMIFLOAT_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()

if(DEMIFLOAT_BENCHMARKS)
  add_subdirectory(bench/cpp)
endif()
