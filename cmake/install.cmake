include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/demifloat)
set(version_file ${PROJECT_BINARY_DIR}/demifloat-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)

install(TARGETS demifloat EXPORT demifloat)
install(DIRECTORY src/demifloat TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")
install(EXPORT demifloat NAMESPACE demifloat:: FILE demifloat-targets.cmake DESTINATION ${package_dir})
install(FILES cmake/demifloat-config.cmake ${version_file} DESTINATION ${package_dir})
