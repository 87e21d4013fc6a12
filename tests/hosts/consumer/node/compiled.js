import { readFileSync } from 'node:fs';
import { useCompiledModule } from 'demifloat';
import { results } from '../results.js';

const bytes = readFileSync(new URL(import.meta.resolve('demifloat/demifloat.wasm')));
useCompiledModule(new WebAssembly.Module(bytes));

WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct() {
    throw new Error('compiled a second module');
  },
});
console.log(results());
