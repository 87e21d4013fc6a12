find_package(benchmark REQUIRED)

add_executable(demifloat_bench native.cpp)
target_link_libraries(demifloat_bench PRIVATE demifloat::demifloat benchmark::benchmark_main)
