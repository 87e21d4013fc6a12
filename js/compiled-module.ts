/** The type of `demifloat/demifloat.wasm` on hosts that import it as a `WebAssembly.Module`. */
declare const compiled: object;
export default compiled;
