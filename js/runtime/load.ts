// Instantiates the WebAssembly module on first use.
import { wrongKind } from '../errors.ts';
import instantiate from '../prebuilt/demifloat.js';
import { embeddedBytes } from './embedded.ts';
import { attachMemory, host } from './host.ts';

/** A function of bindings/ that reads the call block and returns a status. */
export type Entry = () => number;

/** @internal */
export type Core = Readonly<Record<string, Entry>> & {
  readonly HEAPU8: Uint8Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  text(): string;
  _to_bits(x: number, dtype: number, saturate: number): number;
  _from_bits(bits: number, dtype: number): number;
  _round_to(x: number, dtype: number, saturate: number): number;
};

let provided: object | undefined;
let failure: Error | undefined;
let loaded: Core | undefined;

function load(): Core {
  if (failure) throw failure;
  try {
    const module = { compiled: provided ?? new WebAssembly.Module(embeddedBytes()), host };
    // Compiled here, since the glue would also report a failure as an unhandled rejection.
    instantiate(module);
    // The glue leaves a hash table. As a prototype, its functions become constants to the engine.
    loaded = Object.create(module) as Core;
  } catch (cause) {
    failure = new Error(
      "demifloat could not start its WebAssembly module. It needs WebAssembly with SIMD and exception handling; a Content Security Policy must allow 'wasm-unsafe-eval'; where compiling is forbidden, pass demifloat/demifloat.wasm to useCompiledModule",
      { cause },
    );
    throw failure;
  }
  attachMemory(loaded.HEAPU8);
  return loaded;
}

/** @internal */
export const core = (): Core => loaded ?? load();

/**
 * Has the library run on this compiled copy of `demifloat/demifloat.wasm` instead of compiling the
 * embedded one. It has no effect once another call has started the module.
 */
export function useCompiledModule(module: object): void {
  if (Object.prototype.toString.call(module) !== '[object WebAssembly.Module]') {
    throw wrongKind('useCompiledModule', 'a WebAssembly.Module', module);
  }
  provided = module;
  failure = undefined;
}

/** The size of the module's own memory, which never depends on the data. */
export function moduleMemoryBytes(): number {
  return core().HEAPU8.length;
}
