include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)
if(NOT TARGET GTest::gmock)
  message(WARNING "The tests are left out, for want of GoogleTest. Install Debian's libgmock-dev, "
    "or pass -DGTEST_SOURCE_DIR=<a checkout of GoogleTest>.")
  return()
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(demifloat_tests ${test_sources})
target_link_libraries(demifloat_tests PRIVATE demifloat::demifloat GTest::gmock GTest::gtest_main)
target_compile_definitions(demifloat_tests PRIVATE
  DEMIFLOAT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
# The library is what needs optimising; assertion macros only make the optimiser slow.
target_compile_options(demifloat_tests PRIVATE -O1)

if(EMSCRIPTEN)
  target_link_options(demifloat_tests PRIVATE
    -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
  # Emscripten's output is CommonJS, and this package's .js files are ES modules.
  set_target_properties(demifloat_tests PROPERTIES SUFFIX .cjs)
endif()

# One process for all the tests: starting Node or qemu for each would take longer than they do.
add_test(NAME demifloat_tests COMMAND demifloat_tests --gtest_brief=1)
