cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES CXX)

set(DEMIFLOAT_CHECKOUT "" CACHE PATH "A checkout to build, in place of an installed demifloat")
if(DEMIFLOAT_CHECKOUT)
  add_subdirectory(${DEMIFLOAT_CHECKOUT} demifloat)
else()
  find_package(demifloat REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE demifloat::demifloat)
