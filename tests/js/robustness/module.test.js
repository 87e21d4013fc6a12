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
import { NARROW } from '../support/dtypes.js';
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

test('the hungriest calls fit beside all the tables that are kept', () => {
  const functions = 'sqrt exp log log2 sin cos tanh sigmoid floor ceil trunc rint'.split(' ');
  for (const dtype of NARROW) {
    for (const name of functions) zeros([2 ** 16], dtype)[name]();
  }
  const z = full([700, 700], { re: 1, im: 0 }, 'complex128');
  const deep = [...Array(30).fill(1), 100, 100];
  const choices = Array.from({ length: 2001 }, () => full([100], 2, 'complex64').broadcastTo(deep));
  const tree = (calls) => {
    if (calls === 0) return '$';
    const third = Math.floor((calls - 1) / 3);
    return `where(${tree(third)}, ${tree(third)}, ${tree(calls - 1 - 2 * third)})`;
  };
  const chosen = expr({ dtype: 'complex128' })(tree(1000).split('$'), ...choices);
  expect(sum(chosen)).toEqual({ re: 20_000, im: 0 });
  expect(matmul(z, z.transpose().slice(null, [0, 300])).get(0, 0)).toEqual({ re: 700, im: 0 });
  expect(z.transpose().std({ skipNaN: true })).toBe(0);
  expect(z.reshape([2, -1]).std({ axis: 0, skipNaN: true }).get(-1)).toBe(0);

  const ones = z.real();
  expect(ones.transpose().argmax()).toBe(0);
  expect(ones.reshape([2, -1]).softmax({ axis: 0 }).get(1, -1)).toBe(0.5);
  expect(ones.reshape([-1]).argsort().get(-1)).toBe(700 * 700 - 1);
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
