import { add, encode, Float16Array, fromBuffer, softmax, tensor, zeros } from 'demifloat';
import { expectError, expectValues, testErrors, testResults } from '../support/checks.js';
import { ALL, bytesOf, COMPLEX, STORAGE } from '../support/dtypes.js';
import {
  bf16,
  bool,
  c64,
  complex,
  f16,
  f32,
  load,
  make,
  range,
  store,
  valuesOf,
} from '../support/elements.js';

const bytes = (length) => new Uint8Array(range(length));
const asBytes = (array) => new Uint8Array(array.buffer);

describe.each(ALL)('%s', (dtype) => {
  const stored = store([0, 1, 2, 3, 5, 7], dtype);
  const size = bytesOf(dtype);

  test('is read at an odd offset', () => {
    const shifted = Uint8Array.of(9, ...asBytes(stored));
    expectValues(valuesOf(fromBuffer(shifted.subarray(1), dtype)), load(stored, dtype));
    expectValues(valuesOf(fromBuffer(shifted, dtype, { byteOffset: 1 })), load(stored, dtype));
  });

  test('is read in big-endian order, and the source is left alone', () => {
    const width = STORAGE[dtype].BYTES_PER_ELEMENT;
    const swapped = asBytes(stored).map((_, i, all) => all[i ^ (width - 1)]);
    const before = swapped.slice();
    const odd = fromBuffer(swapped, dtype, {
      littleEndian: false,
      shape: [3],
      strides: [-2],
      byteOffset: 5 * size,
    });
    expectValues(valuesOf(odd), load(store([7, 3, 1], dtype), dtype));
    expectValues(swapped, before);
  });

  test('`bytes` and `bits` are windows on the same memory', () => {
    const row = fromBuffer(stored, dtype, { shape: [3, 2] }).select(0, 1);
    for (const view of [row.bytes, row.bits]) {
      expect(view.buffer).toBe(stored.buffer);
      expect([view.byteOffset, view.byteLength]).toEqual([2 * size, 2 * size]);
    }
    const width = 8 * (COMPLEX.includes(dtype) ? size / 2 : size);
    expect(row.bytes[Symbol.toStringTag]).toBe('Uint8Array');
    expect(row.bits[Symbol.toStringTag]).toMatch(`Uint${width}Array`);
  });
});

describe('fromBuffer', () => {
  testResults([
    [() => fromBuffer(Uint16Array.of(0x3c00, 0xc000), 'float16'), 'float16', [1, -2]],
    [() => fromBuffer(new Float16Array([1, -2]), 'float16'), 'float16', [1, -2]],
    [() => fromBuffer(Uint8Array.of(0, 1, 2, 255), 'bool'), 'bool', [false, true, true, true]],
    [
      () => fromBuffer(bytes(6).buffer, 'uint8', { shape: [-1, 3] }),
      'uint8',
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ],
    [() => fromBuffer(bytes(9).subarray(2, 7), 'int8', { byteOffset: 3 }), 'int8', [5, 6]],
    [() => fromBuffer(bytes(9), 'int8', { shape: [2], byteOffset: 3 }), 'int8', [3, 4]],
    [
      () => fromBuffer(bytes(6), 'int8', { shape: [2, 2], strides: [4, 1] }),
      'int8',
      [
        [0, 1],
        [4, 5],
      ],
    ],
    [
      () => fromBuffer(bytes(2), 'int8', { shape: [2, 2], strides: [0, 1] }),
      'int8',
      [
        [0, 1],
        [0, 1],
      ],
    ],
    [
      () => fromBuffer(bytes(3), 'int8', { shape: [3], strides: [-1], byteOffset: 2 }),
      'int8',
      [2, 1, 0],
    ],
    [() => fromBuffer(bytes(3), 'int8', { shape: [], byteOffset: 2 }), 'int8', 2],
    [() => fromBuffer(bytes(4), 'float16', { byteOffset: 4 }), 'float16', []],
    [() => fromBuffer(new ArrayBuffer(0), 'float16', { shape: [0, 3] }).shape, [0, 3]],
  ]);

  test('shares aligned little-endian memory unless asked to copy', () => {
    const bits = new Uint16Array(2);
    fromBuffer(bits, 'float16', { copy: true }).assign(2);
    fromBuffer(bits, 'float16', { byteOffset: 2 }).assign(1);
    expect([...bits]).toEqual([0, 0x3c00]);
  });

  describe.each([
    { byteOffset: 1, shape: [2] },
    { littleEndian: false, shape: [2] },
  ])('%j', (options) => {
    test('refuses writes, which the source would not see', () => {
      const x = fromBuffer(new Uint8Array(6), 'float16', options);
      expectError(() => x.assign(1), 'TypeError', 'copy: true');
      expectError(() => x.slice([1]).reshape([1, 1]).transpose().assign(1), 'TypeError', 'copy');
      expectError(() => tensor(x).assign(1), 'TypeError', 'copy');
      expectError(() => add(x, 1, { out: x }), 'TypeError', 'copy');
      expectError(() => softmax(x, { out: x }), 'TypeError', 'copy');
      expectError(() => f32([1, 2]).astype('float16', { out: x }), 'TypeError', 'copy');
      expectError(() => encode([1, 2], 'float16', { out: x }), 'TypeError', 'copy');
      expect(x.astype('float16').assign(1).toArray()).toEqual([1, 1]);
    });

    test('takes writes with copy: true', () => {
      const source = new Uint8Array(6);
      expect(
        fromBuffer(source, 'float16', { ...options, copy: true })
          .assign(1)
          .toArray(),
      ).toEqual([1, 1]);
      expect([...source]).toEqual([0, 0, 0, 0, 0, 0]);
    });
  });

  testErrors('TypeError', [
    [() => fromBuffer(bytes(4)), 'fromBuffer', 'dtype'],
    [() => fromBuffer([1, 2], 'uint8'), 'fromBuffer'],
    [() => fromBuffer(new Float32Array(2), 'float16'), 'fromBuffer', 'Float32Array'],
    [() => fromBuffer(bytes(4), 'uint8', { offset: 1 }), 'fromBuffer', 'offset', 'byteOffset'],
    [() => fromBuffer(bytes(4), 'uint8', { byteOffset: '1' }), 'fromBuffer', 'byteOffset'],
  ]);

  testErrors('RangeError', [
    [() => fromBuffer(bytes(4), 'uint8', { strides: [2] }), 'fromBuffer', 'shape'],
    [() => fromBuffer(bytes(5), 'float16'), 'fromBuffer', '5'],
    [() => fromBuffer(bytes(4), 'float16', { shape: [3] }), 'fromBuffer'],
    [() => fromBuffer(bytes(64).subarray(8, 12), 'float16', { shape: [3] }), 'fromBuffer'],
    [
      () => fromBuffer(bytes(64).subarray(8, 12), 'uint8', { shape: [2], strides: [-1] }),
      'fromBuffer',
    ],
    [() => fromBuffer(bytes(4), 'uint8', { shape: [3], strides: [2] }), 'fromBuffer'],
    [() => fromBuffer(bytes(4), 'uint8', { shape: [2, 2], strides: [1] }), 'fromBuffer', 'strides'],
    [() => fromBuffer(bytes(4), 'uint8', { shape: [2], strides: [0.5] }), 'fromBuffer', '0.5'],
    [() => fromBuffer(bytes(4), 'uint8', { shape: [2], strides: [2 ** 32] }), 'fromBuffer'],
    [
      () => fromBuffer(bytes(4), 'uint8', { shape: [2 ** 32 + 1], strides: [2 ** 32] }),
      'fromBuffer',
    ],
    [() => fromBuffer(bytes(4), 'uint8', { shape: [2 ** 32, 2 ** 32] }), 'fromBuffer'],
    [
      () => fromBuffer(bytes(4), 'uint8', { shape: [2 ** 32, 2 ** 32], strides: [0, 0] }),
      'fromBuffer',
    ],
    [() => fromBuffer(bytes(4), 'uint8', { byteOffset: 5 }), 'fromBuffer', '5'],
    [() => fromBuffer(bytes(8).subarray(4), 'uint8', { byteOffset: -1 }), 'fromBuffer', '-1'],
    [() => fromBuffer(bytes(4), 'uint8', { byteOffset: 0.5 }), 'fromBuffer', '0.5'],
  ]);
});

describe('data', () => {
  test.each(ALL.filter((dtype) => !/bfloat|float8/.test(dtype)))(
    'of %s is a live view of the values',
    (dtype) => {
      const x = make(dtype, [0, 1, 0]).slice([1]);
      const expectedClass = dtype === 'float16' ? Float16Array : STORAGE[dtype];
      expect(x.data[Symbol.toStringTag]).toBe(new expectedClass(0)[Symbol.toStringTag]);
      x.data.reverse();
      expect(x.bytes.subarray(0, bytesOf(dtype)).some((byte) => byte !== 0)).toBe(false);
      expect(x.bytes.some((byte) => byte !== 0)).toBe(true);
    },
  );

  testResults([
    [() => add(f16([1, 2]), 0.5).data instanceof Float16Array, true],
    [() => [...add(f16([1, 2]), 0.5).data], [1.5, 2.5]],
    [() => [...bool([true, false]).data], [1, 0]],
    [() => [...c64([complex(1, 2), complex(3, 4)]).data], [1, 2, 3, 4]],
    [() => [...f16([1, -2]).bits], [0x3c00, 0xc000]],
    [() => [...structuredClone(bf16([1]).bits)], [0x3f80]],
    [() => [...f32([1, 2, 3], [1, 3]).transpose().data], [1, 2, 3]],
    [() => zeros([0, 3]).transpose().data.length, 0],
  ]);

  testErrors('TypeError', [
    [() => bf16([1]).data, 'bits', 'astype'],
    [() => make('float8_e4m3fn', [1]).data, 'bits', 'astype'],
    [() => zeros([2, 2]).transpose().data, 'contiguous'],
    [() => zeros([4]).slice([null, null, 2]).bits, 'contiguous'],
    [() => zeros([4]).slice([null, null, -1]).bytes, 'contiguous'],
    [() => zeros([1]).broadcastTo([2]).bytes, 'contiguous'],
  ]);
});
