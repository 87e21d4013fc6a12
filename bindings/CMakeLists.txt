file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_executable(demifloat_module ${binding_sources})
target_link_libraries(demifloat_module PRIVATE demifloat::demifloat embind)

set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/prelude.js)
# An ES module without the import.meta of EXPORT_ES6, which CommonJS lacks. The glue's own exports
# find these three names undefined.
set(header ${CMAKE_CURRENT_BINARY_DIR}/header.js)
set(footer ${CMAKE_CURRENT_BINARY_DIR}/footer.js)
file(CONFIGURE OUTPUT ${header} CONTENT "let module, exports, define;\n")
file(CONFIGURE OUTPUT ${footer} CONTENT "export default Module;\n")
set_target_properties(demifloat_module PROPERTIES
  OUTPUT_NAME demifloat
  LINK_DEPENDS "${imports};${prelude}")

target_link_options(demifloat_module PRIVATE
  --no-entry --js-library=${imports} --pre-js=${prelude}
  --extern-pre-js=${header} --extern-post-js=${footer}
  # Synchronous glue with no eval and no use of any host's own modules.
  -sMODULARIZE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sWASM_ASYNC_COMPILATION=0
  -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[]
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,stackSave,stackRestore
  # Memory never grows, so views of it never detach. It holds Scratch, the tables and the call block.
  # A larger one makes V8 collect all garbage during the first call.
  -sINITIAL_MEMORY=16MB -sSTACK_SIZE=512KB -sMALLOC=emmalloc)
