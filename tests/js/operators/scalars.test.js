import { expectError, expectTensor, testErrors, testResults } from '../support/checks.js';
import { kindOf, REAL } from '../support/dtypes.js';
import { bool, c64, complex, f16, f32, i8, i32, i64, make, u8, u64 } from '../support/elements.js';
import { demifloat } from '../support/library.js';
import { BITWISE, COMPARISONS, cast, fits, OPERATORS } from '../support/model.js';
import { nearest } from '../support/rounding.js';
import { readFixture, unpack } from '../support/samples.js';

const { add, bitwiseAnd, div, eq, gt, le, lt, mul, roundTo, sub } = demifloat;
const { edges } = readFixture('operators.json.gz');

const SCALARS = [
  ...[true, false, 0, -0, 1, -1, 3, -19, 127, 128, 300, 2049, 70000, 2 ** 31, 2 ** 53 - 1],
  ...[5n, -(2n ** 63n), 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 60n + 2n ** 36n + 1n],
  ...[0.1, -2.5, 1 + 2 ** -11 + 2 ** -30, 1e-10, 1e-50, -1e50, 2 ** 63, Infinity, -Infinity, NaN],
];

const isInteger = (scalar) => typeof scalar === 'bigint' || Number.isSafeInteger(scalar);
const numeric = (value) => (typeof value === 'boolean' ? Number(value) : value);
const vanishes = (exact, rounded) =>
  (rounded === 0 || !Number.isFinite(rounded)) && !COMPARISONS.eq(exact, rounded);

function promoted(dtype, scalar) {
  if (typeof scalar === 'boolean' || kindOf(dtype) === 'float') return dtype;
  if (!isInteger(scalar)) return 'float64';
  return dtype === 'bool' ? 'int64' : dtype;
}

/** The result's dtype and how to compute an element, or the name of the error. */
function rule(name, dtype, scalar, scalarFirst) {
  const common = promoted(dtype, scalar);
  const apply = (x, y) => (scalarFirst ? OPERATORS[name](y, x) : OPERATORS[name](x, y));
  const exact = numeric(scalar);
  if (name in COMPARISONS) {
    if (kindOf(common) !== 'float') return { dtype: 'bool', of: (x) => apply(x, exact) };
    const rounded = nearest(exact, common);
    return {
      dtype: 'bool',
      of: (x) => apply(Number(x), vanishes(exact, rounded) ? exact : rounded),
    };
  }
  if (kindOf(common) === 'float' || name === 'div') {
    if (name in BITWISE) return { error: 'TypeError' };
    const result = kindOf(common) === 'float' ? common : 'float64';
    const step =
      result === 'float64' || vanishes(exact, nearest(exact, 'float32')) ? 'float64' : 'float32';
    return {
      dtype: result,
      of: (x) => nearest(nearest(apply(Number(x), nearest(exact, step)), step), result),
    };
  }
  if (common === 'bool' && ['sub', 'remainder'].includes(name)) return { error: 'TypeError' };
  if (common !== 'bool' && !fits(exact, common)) return { error: 'RangeError' };
  if (name === 'remainder' && !scalarFirst && Number(exact) === 0) return { error: 'RangeError' };
  return { dtype: common, of: (x) => cast(apply(BigInt(x), BigInt(exact)), common) };
}

describe.each(Object.keys(OPERATORS))('%s', (name) => {
  test.each(REAL)('of %s and a scalar on either side is exact', (dtype) => {
    const all = unpack(edges[dtype]).values;
    for (const scalarFirst of [false, true]) {
      const integerDivisor = name === 'remainder' && scalarFirst && kindOf(dtype) !== 'float';
      const values = integerDivisor ? all.slice(1) : all;
      const x = make(dtype, values);
      for (const scalar of SCALARS) {
        const call = () => (scalarFirst ? demifloat[name](scalar, x) : x[name](scalar));
        const { error, dtype: result, of } = rule(name, dtype, scalar, scalarFirst);
        const label = (i) =>
          scalarFirst ? `${scalar} and [${values[i]}]` : `[${values[i]}] and ${scalar}`;
        if (error) expectError(call, error, name);
        else
          expectTensor(
            call(),
            { dtype: result, shape: x.shape, values: values.map(numeric).map(of) },
            label,
          );
      }
    }
  });
});

describe('known values', () => {
  testResults([
    [() => mul(f16([0, 0.5]), 70000), 'float16', [0, 35008]],
    [() => sub(f16([60000]), 70000), 'float16', [-10000]],
    [() => sub(2049, f16([1])), 'float16', [2048]],
    [() => mul(f16([3]), 0.1), 'float16', [0.300048828125]],
    [() => mul(f16([3]), roundTo(0.1)), 'float16', [0.2998046875]],
    [() => mul(f16([300]), f16([300]), { out: f32([0]) }), 'float32', [90000]],
    [() => mul(f32([0, 2 ** -100]), 2 ** 200), 'float32', [0, 2 ** 100]],
    [() => mul(f16([1]), -0), 'float16', [-0]],
    [() => mul(i8([1]), -0), 'int8', [0]],
    [() => eq(f16([0.1]), 0.1), 'bool', [true]],
    [() => eq(f16([0.1]), [0.1]), 'bool', [false]],
    [() => lt(f16([0]), 1e-10), 'bool', [true]],
    [() => eq(f16([Infinity]), 70000), 'bool', [false]],
    [() => lt(make('float8_e4m3fn', [448]), Infinity), 'bool', [true]],
    [() => lt(u8([250]), 300), 'bool', [true]],
    [() => le(u8([0]), -19), 'bool', [false]],
    [() => lt(u64([2n ** 64n - 1n]), 2n ** 64n), 'bool', [true]],
    [() => gt(i64([-(2n ** 63n)]), -(2n ** 63n) - 1n), 'bool', [true]],
    [() => lt(i64([2n ** 63n - 1n]), u64([2n ** 63n])), 'bool', [true]],
    [() => add(f32([0]), 2n ** 100n), 'float32', [2 ** 100]],
    [() => sub(2.5, i32([1])), 'float64', [1.5]],
    [() => div(3, i32([2])), 'float64', [1.5]],
    [() => add(bool([true]), 1), 'int64', [2n]],
    [() => add(f16([1]), complex(1, 2)), 'complex64', [complex(2, 2)]],
    [() => mul(complex(0, 1), i8([2])), 'complex128', [complex(0, 2)]],
    [() => div(c64([complex(1, 2)]), 2), 'complex64', [complex(0.5, 1)]],
    [() => eq(c64([complex(0.1, 0.2), 0.1]), complex(0.1, 0.2)), 'bool', [true, false]],
    [() => add(f16([1]), [1]), 'float64', [2]],
    [() => add(f16([1]), f32([1], [])), 'float32', [2]],
    [() => add(1, 2), 'float64', 3],
    [() => add(1n, 2n), 'int64', 3n],
    [() => add(true, true), 'bool', true],
    [() => lt(1, 2.5), 'bool', true],
  ]);

  testErrors('RangeError', [
    [() => add(u8([1]), 300), 'add', '300', 'uint8'],
    [() => bitwiseAnd(u8([1]), -11), 'bitwiseAnd', '-11', 'uint8'],
    [() => add(u64([1]), 2n ** 64n), 'add', 'uint64'],
  ]);
});
