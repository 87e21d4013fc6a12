# Provides GTest::gtest_main and GTest::gmock where it can. An installed GoogleTest serves only the
# machine's own architecture, so cross builds compile it from its sources.
set(GTEST_SOURCE_DIR /usr/src/googletest CACHE PATH "GoogleTest's sources")

if(NOT CMAKE_CROSSCOMPILING)
  find_package(GTest CONFIG QUIET)
endif()

if(NOT GTest_FOUND AND EXISTS ${GTEST_SOURCE_DIR}/CMakeLists.txt)
  set(gtest_disable_pthreads ON CACHE BOOL "")
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(${GTEST_SOURCE_DIR} googletest EXCLUDE_FROM_ALL)
  foreach(library gtest gtest_main gmock)
    # Its warnings are not ours, and optimising it costs more time than it saves.
    target_compile_options(${library} PRIVATE -w -O0)
  endforeach()
endif()
