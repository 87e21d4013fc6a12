include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)
if(NOT TARGET GTest::gmock)
  message(WARNING "The tests are left out, for want of GoogleTest. Install Debian's libgmock-dev, "
    "or pass -DGTEST_SOURCE_DIR=<a checkout of GoogleTest>.")
  return()
endif()

include(generate.cmake)

function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE demifloat::demifloat GTest::gmock GTest::gtest_main)
  if(EMSCRIPTEN)
    target_link_options(${name} PRIVATE
      -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
    # Emscripten's output is CommonJS, and this package's .js files are ES modules.
    set_target_properties(${name} PROPERTIES SUFFIX .cjs)
  endif()
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_test_program(demifloat_tests ${test_sources})
target_include_directories(demifloat_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(demifloat_tests PRIVATE
  DEMIFLOAT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
# The library is what needs optimising; assertion macros only make the optimiser slow.
target_compile_options(demifloat_tests PRIVATE -O1)

# One process for all the tests: starting Node or qemu for each would take longer than they do.
add_test(NAME demifloat_tests COMMAND demifloat_tests --gtest_brief=1)

# Too slow for every run: `cmake --build build/<preset> --target check_every_float`.
add_test_program(every_float EXCLUDE_FROM_ALL slow/every_float_test.cpp)
add_custom_target(check_every_float COMMAND every_float USES_TERMINAL)
