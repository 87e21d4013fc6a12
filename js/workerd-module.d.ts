// workerd turns an imported .wasm file into a compiled module.
declare module 'demifloat/demifloat.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
