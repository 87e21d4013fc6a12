import { readFileSync } from 'node:fs';
import { encode } from 'demifloat';

const file = readFileSync(new URL(import.meta.resolve('demifloat/demifloat.wasm')));
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    console.log(JSON.stringify({ equalsFile: file.equals(bytes) }));
    return new Module(bytes);
  },
});
encode([1]);
encode([2]);
