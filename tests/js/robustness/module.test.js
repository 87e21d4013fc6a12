import { spawnSync } from 'node:child_process';
import {
  add,
  concat,
  encode,
  expr,
  full,
  matmul,
  moduleMemoryBytes,
  remainder,
  stack,
  sum,
  useCompiledModule,
  zeros,
} from 'demifloat';
import { expectError } from '../support/checks.js';
import { f16, i32 } from '../support/elements.js';

test('100,000 failing calls leave the module working and its memory as it was', () => {
  const [pair, triple, integers] = [f16([1, 2]), f16([1, 2, NaN]), i32([1, 0])];
  const enormous = f16([1]).broadcastTo([2 ** 45]);
  const detached = f16([1, 2]);
  structuredClone(detached.bits.buffer, { transfer: [detached.bits.buffer] });
  const failures = [
    () => add(pair, triple),
    () => add(pair, 1, { out: integers }),
    () => remainder(integers, integers),
    () => triple.astype('int8'),
    () => expr(['', ' +'], pair),
    () => sum(pair, { axis: 3 }),
    () => matmul(pair, triple),
    () => add(enormous, 1),
    // These fail in JavaScript while C++ frames are on the module's stack.
    () => concat([pair, detached]),
    () => stack([detached, pair]),
  ];
  const countFailures = (rounds) => {
    let count = 0;
    for (let i = 0; i < rounds * failures.length; i++) {
      try {
        failures[i % failures.length]();
      } catch (error) {
        if (/^(Type|Range|Syntax)Error$/.test(error.name)) count++;
      }
    }
    return count;
  };
  countFailures(1);
  const before = moduleMemoryBytes();
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const count = countFailures(10_000);
  Error.stackTraceLimit = stackTraceLimit;
  expect([count, moduleMemoryBytes(), add(pair, pair).toArray()]).toEqual([
    100_000,
    before,
    [2, 4],
  ]);
});

test("the module's memory does not grow with the data", () => {
  const run = (side) => {
    const x = full([side, side], 1, 'float32');
    encode(x.transpose());
    expr({ out: x })`${x.transpose()} * 2 + ${zeros([side], 'float16')}`;
    expect(x.get(-1, -1)).toBe(2);
    return moduleMemoryBytes();
  };
  const afterSmall = run(600);
  expect(run(3000)).toBe(afterSmall);
  expect(afterSmall).toBeLessThan(32 * 2 ** 20);
});

describe('useCompiledModule', () => {
  test('runs the library on the given module, without compiling another', () => {
    const script = `
      import { readFileSync } from 'node:fs';
      import { createRequire } from 'node:module';
      import { encode, useCompiledModule } from 'demifloat';
      const path = createRequire(import.meta.url).resolve('demifloat/demifloat.wasm');
      useCompiledModule(new WebAssembly.Module(readFileSync(path)));
      WebAssembly.Module = undefined;
      process.stdout.write(String(encode([1.5])));`;
    const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: new URL('.', import.meta.url),
      encoding: 'utf8',
    });
    expect([stdout, stderr]).toEqual([`${0x3e00}`, '']);
  });

  test('refuses anything but a module', () => {
    expectError(() => useCompiledModule(new Uint8Array(8)), 'TypeError', 'useCompiledModule');
    expect([...encode([1.5])]).toEqual([0x3e00]);
  });
});
