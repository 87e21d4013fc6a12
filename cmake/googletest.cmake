# Provides GTest::gtest_main and GTest::gmock. An installed GoogleTest serves only the machine's
# own architecture, so cross builds compile it from its sources.
set(GTEST_SOURCE_DIR /usr/src/googletest CACHE PATH "GoogleTest's sources")

if(NOT CMAKE_CROSSCOMPILING)
  find_package(GTest CONFIG QUIET)
endif()

function(add_googletest_sources)
  if(NOT EXISTS ${GTEST_SOURCE_DIR}/CMakeLists.txt)
    message(FATAL_ERROR "GoogleTest is not in ${GTEST_SOURCE_DIR}. Install Debian's libgmock-dev, "
      "or pass -DGTEST_SOURCE_DIR=<a checkout of GoogleTest>.")
  endif()
  set(gtest_disable_pthreads ON CACHE BOOL "")
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(${GTEST_SOURCE_DIR} googletest EXCLUDE_FROM_ALL)
  foreach(library gtest gtest_main gmock)
    # Its warnings are not ours, and optimising it costs more time than it saves.
    target_compile_options(${library} PRIVATE -w -O0)
  endforeach()
endfunction()

if(NOT GTest_FOUND)
  add_googletest_sources()
endif()
