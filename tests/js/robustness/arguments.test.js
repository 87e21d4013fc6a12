import { expectError } from '../support/checks.js';
import { f16, i32 } from '../support/elements.js';
import { demifloat } from '../support/library.js';
import { OPERATORS } from '../support/model.js';

const words = (text) => text.split(/\s+/);
const x = i32([3, 1, 2]);

/** What follows the first argument in a good call of each operation. */
const OPERATIONS = [
  ...words(`neg bitwiseNot abs sqrt exp log log2 sin cos tanh sigmoid floor ceil trunc rint isnan
    isfinite real imag conj sum mean variance std min max argmin argmax any all norm sort argsort
    softmax`).map((name) => [name, []]),
  ...[...Object.keys(OPERATORS), ...words('minimum maximum pow dot matmul')].map((name) => [
    name,
    [i32([2, 1, 5])],
  ]),
  ['clip', [2, 3]],
  ['where', [2, 3]],
  ['topk', [2]],
];

const plain = (result) => (result.values ? [result.values, result.indices] : [result]).map(String);

test.each(OPERATIONS)(
  '%s is a function and a method, and takes any kind of array',
  (name, rest) => {
    const expected = plain(demifloat[name](x, ...rest));
    expect(plain(x[name](...rest))).toEqual(expected);
    expect(plain(demifloat[name](x.data, ...rest))).toEqual(expected);
    expect(plain(demifloat[name]({ type: 'int32', data: x.data, dims: [3] }, ...rest))).toEqual(
      expected,
    );
  },
);

test.each(OPERATIONS)('%s refuses operands and options of the wrong kind by name', (name, rest) => {
  const call = demifloat[name];
  for (const operand of [
    undefined,
    null,
    '1',
    {},
    Symbol('x'),
    () => 1,
    new ArrayBuffer(4),
    ['1'],
  ]) {
    expectError(() => call(operand, ...rest), 'TypeError', name);
  }
  if (name === 'dot') return;
  expectError(() => call(x, ...rest, { outt: x }), 'TypeError', name, 'outt');
  for (const options of [0, 'float32', x, x.data, [0]]) {
    expectError(() => call(x, ...rest, options), 'TypeError', name);
  }
});

test.each([
  ['encode', [[1], 'float16']],
  ['decode', [[1], 'float16']],
  ['toBits', [1, 'float16']],
  ['roundTo', [1, 'float16']],
  ['roundingReport', [[1], 'float16']],
  ['tensor', [[1], 'float16']],
  ['fromBuffer', [x.bytes, 'float16']],
  ['concat', [[x]]],
  ['stack', [[x]]],
])('%s refuses an unknown option', (name, parameters) => {
  expectError(() => demifloat[name](...parameters, { clamp: true }), 'TypeError', name, 'clamp');
  expectError(() => demifloat[name](...parameters, true), 'TypeError', name);
});

test('astype and assign refuse an unknown option', () => {
  expectError(() => x.astype('int8', { clamp: true }), 'TypeError', 'astype', 'clamp');
  expectError(() => f16([1]).assign(1, { clamp: true }), 'TypeError', 'assign', 'clamp');
});

test('a getter that calls the library does not disturb the call that reads it', () => {
  const meanwhile = (value) => demifloat.mul(i32([7, 8, 9]), 3) && value;
  const operand = Object.defineProperty([0, 2], 0, { get: () => meanwhile(1) });
  const options = {
    get dtype() {
      return meanwhile('float32');
    },
  };
  const result = demifloat.add(f16([10, 20]), operand, options);
  expect([result.dtype, ...result]).toEqual(['float32', 11, 22]);
  expect([...demifloat.expr`${f16([10, 20])} + ${operand}`]).toEqual([11, 22]);
});
