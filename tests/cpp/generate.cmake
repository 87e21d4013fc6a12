# Turns files that are not C++ into fragments that the tests include.

function(read_input path variable)
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Without its keys, JSON made of objects, lists and strings is a C++ initialiser. The keys of
# promotion.json repeat the order of its `dtypes`, so they are kept as each row's first member.
function(generate_promotion_table)
  read_input(tests/fixtures/promotion.json text)
  string(REGEX REPLACE "(\"[a-z0-9]+\"): *\\[([^]]*)\\]" "Row{\\1, {\\2}}" text "${text}")
  string(REGEX REPLACE "\"[A-Za-z_]+\": *" "" text "${text}")
  file(GENERATE OUTPUT promotion_table.inc CONTENT "${text}")
endfunction()

# Each cpp block of the manual becomes a test.
function(generate_manual_examples)
  read_input(docs/cpp.md rest)
  set(tests "")
  set(count 0)
  while(rest MATCHES "\n```cpp\n([^`]*)```(.*)")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR count "${count} + 1")
    string(APPEND tests "TEST(Manual, Example${count}) {\n${CMAKE_MATCH_1}}\n\n")
  endwhile()
  if(count EQUAL 0)
    message(FATAL_ERROR "Found no examples in docs/cpp.md")
  endif()
  file(GENERATE OUTPUT manual_examples.inc CONTENT "${tests}")
endfunction()

generate_promotion_table()
generate_manual_examples()
