import { decode, encode, fromBuffer } from 'demifloat';
import { expectValues, testResults } from '../support/checks.js';
import { NARROW, STORAGE } from '../support/dtypes.js';
import { everyPattern, mapped, range } from '../support/elements.js';
import { boundaries, FORMATS, nearestBits } from '../support/rounding.js';
import { BORDER_LENGTHS, digest, readFixture, scatter } from '../support/samples.js';

const { encodings } = readFixture('operators.json.gz');

function swapped(bits) {
  return bits.BYTES_PER_ELEMENT === 1 ? bits : bits.map((word) => (word << 8) | (word >> 8));
}

function expectEncoding(values, dtype, saturate = false) {
  const expected = mapped(values, (value) => nearestBits(value, dtype, saturate));
  expectValues(encode(values, dtype, { saturate }), expected, (i) => `${values[i]}`);
}

describe.each(NARROW)('%s', (dtype) => {
  const { values, sign, nan, largest, grid } = FORMATS[dtype];
  const patterns = everyPattern(dtype);

  test('decodes every pattern, to float32 and float64, in both byte orders', () => {
    expectValues(decode(patterns, dtype), values);
    expectValues(decode(swapped(patterns), dtype, { littleEndian: false }), values);
    const out = new Float64Array(patterns.length);
    expectValues(decode(patterns, dtype, { out }), values);
    expectValues(
      decode(swapped(patterns), dtype, { out: out.fill(0), littleEndian: false }),
      values,
    );
  });

  test('returns plain typed arrays', () => {
    expect(encode([1], dtype)[Symbol.toStringTag]).toBe(STORAGE[dtype].name);
    expect(decode([1], dtype)[Symbol.toStringTag]).toBe('Float32Array');
  });

  describe.each([Float32Array, Float64Array])('from %p', (Source) => {
    const points = boundaries(dtype, Source);

    test.each([false, true])('encodes every rounding boundary, saturate: %s', (saturate) => {
      expectEncoding(points, dtype, saturate);
    });

    test('encodes in big-endian order', () => {
      expectValues(encode(points, dtype, { littleEndian: false }), swapped(encode(points, dtype)));
    });

    test('encodes one unusual value among ordinary ones, in any lane', () => {
      const unusual = [0, -0, grid[1], -grid[3], 1e-44, 5e-324, 3e38, -1e300, Infinity, -Infinity];
      for (const value of unusual) {
        const lanes = new Source(67 * 68).fill(1.3);
        for (let i = 0; i < lanes.length; i += 67) lanes[i] = value;
        expectEncoding(lanes, dtype);
        expectEncoding(lanes, dtype, true);
      }
    });
  });

  test('rounds a float64 next to a tie once, in any lane among ordinary values', () => {
    for (const below of [0, 1, largest >> 1, largest - 1, largest]) {
      const tie = (grid[below] + grid[below + 1]) / 2;
      const lanes = new Float64Array(67 * 68).fill(1.3);
      for (let i = 0; i < 68; i++) lanes[67 * i] = tie * (1 + (i < 34 ? 1 : -1) * 2 ** -40);
      expectEncoding(lanes, dtype);
    }
  });

  test('decodes every pattern beside zeros', () => {
    const sparse = new STORAGE[dtype](2 * patterns.length).map((_, i) => (i % 2 ? i >> 1 : sign));
    expectValues(
      decode(sparse, dtype),
      mapped(sparse, (bits) => values[bits]),
    );
  });

  test('decodes one unusual pattern among ordinary ones, in any lane', () => {
    for (const pattern of [0, sign, 1, sign + 3, largest, largest + 1, nan]) {
      const lanes = new STORAGE[dtype](67 * 68).fill(sign / 2);
      for (let i = 0; i < lanes.length; i += 67) lanes[i] = pattern;
      expectValues(
        decode(lanes, dtype),
        mapped(lanes, (bits) => values[bits]),
      );
    }
  });

  test('agrees with NumPy and ml_dtypes on a million random floats', () => {
    const floats = new Float32Array(scatter(2 ** 20, 1).buffer);
    const { isNaN: isNotANumber } = Number;
    expect(
      digest(
        encode(
          floats.map((x) => (isNotANumber(x) ? 0 : x)),
          dtype,
        ),
      ),
    ).toBe(encodings[dtype]);
  });

  test.each([false, true])(
    'turns any NaN into one quiet NaN with its sign, saturate: %s',
    (saturate) => {
      const singles = Uint32Array.of(0x7f800001, 0x7fc00000, 0x7fffffff, 0xff800001, 0xffffffff);
      const doubles = BigUint64Array.from(
        singles,
        (bits) => (BigInt(bits >>> 23) << 55n) | (7n << 52n) | 1n,
      );
      for (const nans of [new Float32Array(singles.buffer), new Float64Array(doubles.buffer)]) {
        expectValues(encode(nans, dtype, { saturate }), [nan, nan, nan, sign + nan, sign + nan]);
      }
    },
  );

  test('keeps every bit of its own dtype, NaN payloads included', () => {
    expectValues(encode(fromBuffer(patterns, dtype), dtype), patterns);
  });

  test('saturates the infinities of its own dtype', () => {
    const finiteOrInfinite = patterns.filter((bits) => !Number.isNaN(values[bits]));
    const expected = mapped(finiteOrInfinite, (bits) => nearestBits(values[bits], dtype, true));
    expectValues(encode(fromBuffer(finiteOrInfinite, dtype), dtype, { saturate: true }), expected);
  });

  test.each(NARROW.filter((other) => other !== dtype))('encodes every pattern of %s', (other) => {
    const source = FORMATS[other];
    const expected = mapped(source.values, (value, bits) => {
      const magnitude = nearestBits(value, dtype) % sign;
      return bits < source.sign ? magnitude : magnitude + sign;
    });
    expectValues(encode(fromBuffer(everyPattern(other), other), dtype), expected);
  });

  test.each(['uint8', 'int8', 'uint16', 'int16'])('encodes every %s', (source) => {
    expectEncoding(everyPattern(source), dtype);
  });

  test.each(['uint32', 'int32', 'uint64', 'int64'])(
    'rounds %s once, beside every tie',
    (source) => {
      const ties = range(largest + 1)
        .map((bits) => (grid[bits] + grid[bits + 1]) / 2)
        .filter((tie) => Number.isInteger(tie) && tie < 2 ** 64);
      const around = ties.flatMap((tie) => [-1n, 0n, 1n].map((step) => BigInt(tie) + step));
      const integers = [...around, ...around.map((integer) => -integer)];
      const narrow = (integer) => Number(BigInt.asUintN(32, integer));
      const stored = new STORAGE[source](source.endsWith('64') ? integers : integers.map(narrow));
      expectEncoding(stored, dtype);
      expectEncoding(stored, dtype, true);
    },
  );

  test('gives the same at every length, and writes nothing beyond `out`', () => {
    const bits = new STORAGE[dtype](scatter(65540, 4).map((noise) => noise % largest));
    const floats = new Float32Array(mapped(bits, (pattern) => values[pattern]));
    for (const length of BORDER_LENGTHS) {
      const [from, to] = [1, length + 1];
      const encoded = new STORAGE[dtype](length + 20).fill(7);
      const decoded = new Float32Array(length + 20).fill(7);
      encode(floats.subarray(from, to), dtype, { out: encoded.subarray(from, to) });
      decode(bits.subarray(from, to), dtype, { out: decoded.subarray(from, to) });
      for (const [actual, source] of [
        [encoded, bits],
        [decoded, floats],
      ]) {
        const expected = actual.slice().fill(7);
        expected.set(source.subarray(from, to), from);
        expectValues(actual, expected, `length ${length}`);
      }
    }
  });
});

describe('known values', () => {
  const through = (values, dtype) => [...decode(encode(values, dtype), dtype)];
  testResults([
    [() => [...encode(Float32Array.of(1.5, 0.1))], [0x3e00, 0x2e66]],
    [() => [...decode(Uint16Array.of(0x3e00, 0x2e66))], [1.5, 0.0999755859375]],
    [() => [...encode([255.99, 2051, 3e-5])], [0x5c00, 0x6802, 0x01f7]],
    [() => [...encode([2 ** -25, 1.5 * 2 ** -25, -3e-12])], [0x0000, 0x0001, 0x8000]],
    [() => [...encode([65519, 65520, 65519.999])], [0x7bff, 0x7c00, 0x7bff]],
    [() => through([464, 465, Infinity], 'float8_e4m3fn'), [448, NaN, NaN]],
    [() => through([61439, 61440], 'float8_e5m2'), [57344, Infinity]],
    [() => [...encode([1 + 2 ** -11 + 2 ** -30])], [0x3c01]],
    [() => [...encode([1 + 2 ** -8 + 2 ** -30], 'bfloat16')], [0x3f81]],
    [() => [...encode(Int32Array.of(16842753), 'bfloat16')], [0x4b81]],
    [() => [...encode([2n ** 60n + 2n ** 52n + 1n], 'bfloat16')], [0x5d81]],
  ]);
});
