include("${CMAKE_CURRENT_LIST_DIR}/demifloat-targets.cmake")
