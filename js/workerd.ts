// The entry for workerd, which forbids compiling from bytes but imports .wasm files as modules.
import compiled from 'demifloat/demifloat.wasm';
import { useCompiledModule } from './index.ts';

useCompiledModule(compiled);

export * from './index.ts';
