import {
  expectError,
  expectTensor,
  expectValues,
  same,
  testResults,
  within,
} from '../support/checks.js';
import { ALL, COMPLEX, FLOATS, INTEGERS, NARROW } from '../support/dtypes.js';
import {
  c64,
  c128,
  complex,
  everyPattern,
  f32,
  f64,
  i8,
  load,
  make,
  mapped,
  store,
  valuesOf,
} from '../support/elements.js';
import { demifloat } from '../support/library.js';
import { cast } from '../support/model.js';
import { digest, readFixture, scatter, unpack } from '../support/samples.js';

const { abs, conj, expr, fromBuffer, imag, isfinite, isnan, log2, neg, real, sigmoid } = demifloat;
const { narrow, float64 } = readFixture('functions.json.gz');
const { edges } = readFixture('operators.json.gz');
const { abs: magnitude, exp, floor, fround, log2: binaryLog, max, round } = Math;

const FRACTIONAL = {
  ...Object.fromEntries(
    ['sqrt', 'exp', 'log', 'log2', 'sin', 'cos', 'tanh'].map((name) => [name, Math[name]]),
  ),
  sigmoid: (x) => (x < 0 ? exp(x) / (1 + exp(x)) : 1 / (1 + exp(-x))),
};

const EXACT = {
  neg: (x) => -x,
  abs: magnitude,
  floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  rint: (x) => (magnitude(x % 1) === 0.5 ? 2 * round(x / 2) : round(x)),
  real: (x) => x,
  imag: () => 0,
  conj: (x) => x,
  isnan: Number.isNaN,
  isfinite: Number.isFinite,
};

const ulp = (x, mantissaBits, smallest) =>
  max(2 ** (floor(binaryLog(magnitude(x))) - mantissaBits), smallest);

/** Every pattern of a narrow float; otherwise edge values, random patterns and everyday values. */
function samples(dtype) {
  if (NARROW.includes(dtype)) return everyPattern(dtype);
  const noise = scatter(40000, 18);
  const everyday = mapped(noise, (n, i) => (n / 2 ** 31 - 1) * [1, 10, 110, 1e5][i % 4]);
  const halves = [
    0.5,
    1.5,
    2.5,
    0.49999997,
    0.49999999999999994,
    2 ** 23 - 0.5,
    2 ** 23 + 1,
    2 ** 52 - 0.5,
  ];
  return store(
    [
      ...unpack(edges[dtype]).values,
      ...load(noise, dtype),
      ...everyday,
      ...halves,
      ...halves.map((x) => -x),
    ],
    dtype,
  );
}

const SAMPLES = Object.fromEntries(FLOATS.map((dtype) => [dtype, samples(dtype)]));

describe.each(Object.keys(FRACTIONAL))('%s', (name) => {
  const apply = demifloat[name];

  test.each(NARROW)('is correctly rounded on every %s, in short and long calls', (dtype) => {
    const x = fromBuffer(SAMPLES[dtype], dtype);
    const pieces = [];
    for (let start = 0; start < x.size; start += 251)
      pieces.push(...valuesOf(apply(x.slice([start, start + 251]))));
    expect(digest(new Float64Array(pieces))).toBe(narrow[name][dtype]);
    const repeated = apply(x.broadcastTo([2 ** 18 / x.size, x.size]).contiguous());
    expectTensor(repeated.select(0, -1), { dtype, shape: x.shape, values: pieces });
    expectValues(valuesOf(expr([`${name}(`, ')'], x)), pieces, 'through expr');
  });

  test('is within 2 ulp on float32', () => {
    const inputs = SAMPLES.float32;
    const exact = mapped(inputs, (x) => FRACTIONAL[name](x));
    const close = (actual, expected) =>
      same(actual, fround(expected)) ||
      (expected !== 0 && magnitude(actual - expected) <= 2 * ulp(expected, 23, 2 ** -149));
    expectTensor(
      apply(inputs),
      { dtype: 'float32', shape: [inputs.length], values: exact },
      (i) => inputs[i],
      close,
    );
  });

  test('agrees with Math on float64 of any size, and on its special values', () => {
    const inputs = SAMPLES.float64;
    const close = within(2 ** -50, 2 ** -1072);
    const agree = (actual, expected, i) => (inputs[i] === 0 ? same : close)(actual, expected);
    expectValues(
      apply(inputs).data,
      mapped(inputs, (x) => FRACTIONAL[name](x)),
      (i) => inputs[i],
      agree,
    );
  });

  test('gives float64 from bools and integers', () => {
    for (const dtype of ['bool', ...INTEGERS]) {
      const values = [FRACTIONAL[name](0), FRACTIONAL[name](1)];
      expectTensor(
        apply(make(dtype, [0, 1])),
        { dtype: 'float64', shape: [2], values },
        dtype,
        within(2 ** -50),
      );
    }
  });
});

test.each(Object.keys(float64))('%s is within 2 ulp of mpmath on float64', (name) => {
  const operands = float64[name].operands.map((operand) => unpack(operand).values);
  const [nearest, rest] = [unpack(float64[name].nearest).values, unpack(float64[name].rest).values];
  const close = (actual, expected, i) =>
    magnitude((actual - expected) / ulp(expected, 52, 2 ** -1074) - rest[i]) <= 2;
  expectValues(
    demifloat[name](...operands).data,
    nearest,
    (i) => operands.map((operand) => operand[i]),
    close,
  );
});

describe.each(Object.keys(EXACT))('%s', (name) => {
  test.each(FLOATS)('is exact on %s', (dtype) => {
    const inputs = load(SAMPLES[dtype], dtype);
    const expected = {
      dtype: name.startsWith('is') ? 'bool' : dtype,
      shape: [inputs.length],
      values: mapped(inputs, EXACT[name]),
    };
    expectTensor(demifloat[name](fromBuffer(SAMPLES[dtype], dtype)), expected, (i) => inputs[i]);
  });
});

test.each(['bool', ...INTEGERS])(
  '%s keeps its dtype in the exact functions, and wraps',
  (dtype) => {
    const { values } = unpack(edges[dtype]);
    const rules = {
      ...Object.fromEntries(
        ['floor', 'ceil', 'trunc', 'rint', 'real', 'conj'].map((name) => [name, (x) => x]),
      ),
      imag: () => 0,
      abs: (x) => (x < 0 ? -x : x),
      ...(dtype !== 'bool' && { neg: (x) => -x, bitwiseNot: (x) => ~x }),
    };
    const x = make(dtype, values);
    for (const [name, rule] of Object.entries(rules)) {
      expectTensor(
        x[name](),
        { dtype, shape: x.shape, values: values.map((value) => cast(rule(value), dtype)) },
        name,
      );
    }
    expect([isnan(x).toArray(), isfinite(x).toArray()]).toEqual([
      values.map(() => false),
      values.map(() => true),
    ]);
  },
);

test.each(COMPLEX)('%s takes no other unary function', (dtype) => {
  for (const name of [...Object.keys(FRACTIONAL), 'floor', 'ceil', 'trunc', 'rint', 'bitwiseNot']) {
    expectError(() => demifloat[name](make(dtype, [1])), 'TypeError', name, dtype);
  }
});

test.each(ALL)('real and conj of %s return a copy', (dtype) => {
  const x = make(dtype, [1]);
  for (const copy of [real(x), conj(x)]) copy.assign(false);
  expect(x.get(0)).toEqual(cast(1, dtype));
});

const unusual = () => c64([complex(1, NaN), complex(Infinity, 1), complex(1, 2)]);
testResults([
  [() => neg(c64([complex(1, 0)])), 'complex64', [complex(-1, -0)]],
  [() => conj(c128([complex(1, 2)])), 'complex128', [complex(1, -2)]],
  [() => real(unusual()), 'float32', [1, Infinity, 1]],
  [() => imag(unusual()), 'float32', [NaN, 1, 2]],
  [() => isnan(unusual()), 'bool', [true, false, false]],
  [() => isfinite(unusual()), 'bool', [false, false, true]],
  [
    () => abs(c64([complex(3 * 2 ** 100, -4 * 2 ** 100), complex(Infinity, NaN)])),
    'float32',
    [5 * 2 ** 100, Infinity],
  ],
  [() => abs(c128([complex(3 * 2 ** -1000, 4 * 2 ** -1000)])), 'float64', [5 * 2 ** -1000]],
  [() => abs(i8([-128])), 'int8', [-128]],
  [() => log2(f32([2 ** -149, 1, 8, 2 ** 127])), 'float32', [-149, 0, 3, 127]],
  [() => log2(f64([2 ** -1074, 1, 8, 2 ** 1023])), 'float64', [-1074, 0, 3, 1023]],
  [() => sigmoid(f32([-Infinity, 0, Infinity])), 'float32', [0, 0.5, 1]],
  [() => demifloat.sqrt(4), 'float64', 2],
  [() => demifloat.sqrt(i8([2]), { dtype: 'float16' }), 'float16', [1.4140625]],
  [() => demifloat.exp(make('float16', [12]), { saturate: true }), 'float16', [65504]],
  [() => Math.round(demifloat.exp(make('float16', [12]), { out: f32([0]) }).get(0)), 162755],
]);
