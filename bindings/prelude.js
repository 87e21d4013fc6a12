// The loader compiles the module. Emscripten's own hook for that is always asynchronous.
if (Module.compiled) {
  instantiateSync = (_file, imports) => [new WebAssembly.Instance(Module.compiled, imports)];
}
