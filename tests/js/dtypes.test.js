import {
  canCast,
  dtypes,
  Float16Array,
  finfo,
  iinfo,
  itemSize,
  resultType,
  zeros,
} from 'demifloat';
import { testErrors, testResults } from './support/checks.js';
import { ALL, bytesOf, FLOATS, INTEGERS, kindOf, NARROW, rangeOf } from './support/dtypes.js';
import { complex, everyPattern, load } from './support/elements.js';
import { FORMATS, nearest } from './support/rounding.js';
import { readFixture } from './support/samples.js';

const numpy = readFixture('promotion.json');

/** NumPy's word where it has one; elsewhere, whether every value survives. */
function castsSafely(from, to) {
  if (numpy.dtypes.includes(from) && numpy.dtypes.includes(to))
    return numpy.canCast.safe[from].includes(to);
  if (from === 'bool') return true;
  if (bytesOf(from) > 2 || ['bool', 'int'].includes(kindOf(to))) return false;
  const target = { complex64: 'float32', complex128: 'float64' }[to] ?? to;
  const { is } = Object;
  return load(everyPattern(from), from).every((value) => is(nearest(value, target), value));
}

const SAFE = Object.fromEntries(
  ALL.map((from) => [from, ALL.filter((to) => castsSafely(from, to))]),
);
const targets = (from, casting, among = ALL) => among.filter((to) => canCast(from, to, casting));

test('dtypes lists the 17 names in promotion order, and cannot be changed', () => {
  expect(dtypes).toEqual(ALL);
  expect(Object.isFrozen(dtypes)).toBe(true);
});

test('itemSize counts bytes', () => {
  expect(ALL.map((dtype) => itemSize(dtype))).toEqual(ALL.map(bytesOf));
});

describe('canCast', () => {
  test.each(Object.keys(numpy.canCast))("equals NumPy's table for '%s'", (casting) => {
    for (const from of numpy.dtypes) {
      expect([from, targets(from, casting, numpy.dtypes).sort()]).toEqual([
        from,
        numpy.canCast[casting][from].toSorted(),
      ]);
    }
  });

  test.each(ALL)('from %s follows the rules for all 17 dtypes', (from) => {
    const rank = (dtype) =>
      [/^bool/, /^uint/, /^int/, /float/, /^complex/].findIndex((kind) => kind.test(dtype));
    expect(targets(from, undefined)).toEqual(SAFE[from]);
    expect(targets(from, 'same_kind')).toEqual(ALL.filter((to) => rank(to) >= rank(from)));
    expect([targets(from, 'no'), targets(from, 'equiv'), targets(from, 'unsafe')]).toEqual([
      [from],
      [from],
      ALL,
    ]);
  });
});

describe('resultType', () => {
  test("equals NumPy's table", () => {
    for (const a of numpy.dtypes) {
      expect(numpy.dtypes.map((b) => resultType(a, b))).toEqual(numpy.resultType[a]);
    }
  });

  test.each(ALL)('of %s and any two more is the first dtype that holds all three', (a) => {
    const triples = ALL.flatMap((b) => ALL.map((c) => [a, b, c]));
    const first = (triple) => ALL.find((to) => triple.every((from) => SAFE[from].includes(to)));
    expect(triples.map((triple) => resultType(...triple))).toEqual(triples.map(first));
  });

  test.each(ALL)('of %s and a scalar changes only for a higher kind', (dtype) => {
    const kind = kindOf(dtype);
    const withInteger = kind === 'bool' ? 'int64' : dtype;
    const withFloat = kind === 'bool' || kind === 'int' ? 'float64' : dtype;
    const single = dtype === 'complex64' || (kind === 'float' && dtype !== 'float64');
    const scalars = [true, 300, -0, 5n, 0.5, 2 ** 53, NaN, complex(1, 0)];
    const expected = [
      dtype,
      ...Array(3).fill(withInteger),
      ...Array(3).fill(withFloat),
      single ? 'complex64' : 'complex128',
    ];
    expect(scalars.map((scalar) => resultType(dtype, scalar))).toEqual(expected);
    expect(scalars.map((scalar) => resultType(scalar, zeros([], dtype)))).toEqual(expected);
  });

  testResults([
    [() => resultType('float16'), 'float16'],
    [() => resultType('float16', 'int16'), 'float32'],
    [() => resultType('uint8', 'int8', 'float16'), 'float16'],
    [
      () => ['int8', 'float16', 'int16', 'int32'].map((other) => resultType('bfloat16', other)),
      ['bfloat16', 'float32', 'float32', 'float64'],
    ],
    [() => resultType('float8_e4m3fn', 'float8_e5m2'), 'float16'],
    [() => resultType(new Float16Array(1), new Uint8ClampedArray(1), 0.1), 'float16'],
    [() => resultType('float16', [1, 2]), 'float64'],
    [() => resultType('int8', [1n]), 'int64'],
    [
      () => [resultType(1), resultType(1, 2), resultType(1n), resultType(true)],
      ['float64', 'float64', 'int64', 'bool'],
    ],
    [() => resultType(1, complex(0, 1)), 'complex128'],
    [() => resultType(...Array(1000).fill('int8'), 'uint8'), 'int16'],
  ]);
});

describe('finfo and iinfo', () => {
  test.each(NARROW)('finfo describes %s', (dtype) => {
    const { exponentBits, mantissaBits, grid, largest } = FORMATS[dtype];
    expect(finfo(dtype)).toEqual({
      bits: 8 * bytesOf(dtype),
      exponentBits,
      mantissaBits,
      eps: 2 ** -mantissaBits,
      max: grid[largest],
      min: -grid[largest],
      smallestNormal: grid[2 ** mantissaBits],
      smallestSubnormal: grid[1],
    });
  });

  test.each(INTEGERS)('iinfo describes %s', (dtype) => {
    const [min, max] = rangeOf(dtype).map(bytesOf(dtype) === 8 ? BigInt : Number);
    expect(iinfo(dtype)).toEqual({ bits: 8 * bytesOf(dtype), min, max });
  });

  testResults([
    [
      () => FLOATS.map((dtype) => finfo(dtype).max),
      [448, 57344, 65504, 2 ** 128 - 2 ** 120, 2 ** 128 - 2 ** 104, Number.MAX_VALUE],
    ],
    [
      () => FLOATS.map((dtype) => finfo(dtype).smallestSubnormal),
      [2 ** -9, 2 ** -16, 2 ** -24, 2 ** -133, 2 ** -149, Number.MIN_VALUE],
    ],
    [() => [finfo('float32').eps, finfo('float64').eps], [2 ** -23, Number.EPSILON]],
    [
      () => [finfo('float32').smallestNormal, finfo('float64').smallestNormal],
      [2 ** -126, 2 ** -1022],
    ],
  ]);
});

testErrors('TypeError', [
  [() => canCast('fp16', 'float32'), 'canCast', 'fp16', 'float16'],
  [() => canCast('float16'), 'canCast'],
  [() => canCast('int8', 'int16', 'samekind'), 'canCast', 'same_kind'],
  [() => resultType(), 'resultType'],
  [() => resultType('float16', 'half'), 'resultType', 'half', 'float16'],
  [() => resultType('float16', null), 'resultType', 'null'],
  [() => finfo('int8'), 'finfo', 'int8'],
  [() => iinfo('float16'), 'iinfo', 'float16'],
  [() => iinfo('bool'), 'iinfo', 'bool'],
  [() => itemSize('constructor'), 'itemSize', 'constructor'],
  [() => itemSize(Float32Array), 'itemSize'],
]);
