import { createRequire } from 'node:module';
import { Float16Array as Ponyfill } from '@petamoriken/float16';
import { add, concat, Float16Array, full, isTensor, stack, tensor, zeros } from 'demifloat';
import { expectTensor, testErrors, testResults } from '../support/checks.js';
import { ALL, STORAGE } from '../support/dtypes.js';
import { complex, f16, f32, i8, make, range, u8 } from '../support/elements.js';
import { cast } from '../support/model.js';

describe.each(ALL)('%s', (dtype) => {
  const as = (values) => values.map((value) => cast(value, dtype));

  test('comes from nested arrays, zeros and full', () => {
    const shape = [2, 2];
    expectTensor(
      tensor(
        [
          [0, 1],
          [2, 100],
        ],
        dtype,
      ),
      { dtype, shape, values: as([0, 1, 2, 100]) },
    );
    expectTensor(zeros(shape, dtype), { dtype, shape, values: as([0, 0, 0, 0]) });
    expectTensor(full(shape, 3, dtype), { dtype, shape, values: as([3, 3, 3, 3]) });
  });

  test('survives toArray and back, and get gives the same values', () => {
    const x = make(dtype, as([0, 1, 7]));
    expect([x.toArray(), range(3).map((i) => x.get(i))]).toEqual([as([0, 1, 7]), as([0, 1, 7])]);
    expect(tensor(x.toArray(), dtype).bytes).toEqual(x.bytes);
  });
});

describe('tensor', () => {
  test.each(ALL.filter((dtype) => /int|float32|float64/.test(dtype)))(
    'shares a %s array',
    (dtype) => {
      const array = new STORAGE[dtype](6).subarray(2);
      for (const x of [tensor(array), tensor(array, dtype, { shape: [2, -1] })]) {
        expect([x.dtype, x.size, x.data.byteOffset]).toEqual([dtype, 4, array.byteOffset]);
        expect(x.data.buffer).toBe(array.buffer);
      }
    },
  );

  test.each([Float16Array, Ponyfill])('shares a Float16Array', (Type) => {
    const array = new Type([1, 2, 3]);
    tensor(array.subarray(1)).assign(0.5);
    expect([...array]).toEqual([1, 0.5, 0.5]);
  });

  test('copies when it converts', () => {
    const array = Float32Array.of(1, 2);
    tensor(array, 'float64').assign(0);
    expect([...array]).toEqual([1, 2]);
  });

  testResults([
    [() => tensor([1, 2]), 'float64', [1, 2]],
    [() => tensor([1n, -(2n ** 63n)]), 'int64', [1n, -(2n ** 63n)]],
    [() => tensor([true, false]), 'bool', [true, false]],
    [() => tensor([true, 2]), 'float64', [1, 2]],
    [() => tensor([1n, 0.5]), 'float64', [1, 0.5]],
    [() => tensor([1, complex(2, 3)]), 'complex128', [complex(1), complex(2, 3)]],
    [() => tensor(2), 'float64', 2],
    [() => tensor(-0, 'float16'), 'float16', -0],
    [() => tensor(2n), 'int64', 2n],
    [() => tensor(true), 'bool', true],
    [() => tensor(complex(1, 2), 'complex64'), 'complex64', complex(1, 2)],
    [() => tensor([]), 'float64', []],
    [() => tensor([[], []]).shape, [2, 0]],
    [
      () => tensor([1, 2, 3, 4], 'int8', { shape: [-1, 2] }),
      'int8',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [() => tensor([5], undefined, { shape: [] }), 'float64', 5],
    [() => tensor(f32([0.1]), 'float16'), 'float16', [0.0999755859375]],
    [() => tensor([1.9, -1.9], 'int8'), 'int8', [1, -1]],
    [() => tensor([0, -0, 0.5, NaN], 'bool'), 'bool', [false, false, true, true]],
    [() => tensor([2n ** 64n - 1n], 'uint64'), 'uint64', [2n ** 64n - 1n]],
    [() => tensor([2n ** 60n + 1n, 1], 'int64'), 'int64', [2n ** 60n + 1n, 1n]],
    [() => tensor([2n ** 60n + 2n ** 36n + 1n], 'float32'), 'float32', [2 ** 60 + 2 ** 37]],
    [() => tensor([2n ** 70n], 'float64'), 'float64', [2 ** 70]],
    [() => tensor(Int16Array.of(300, -1), 'uint8'), 'uint8', [44, 255]],
    [() => tensor(Int16Array.of(300), 'float16'), 'float16', [300]],
    [() => tensor(Uint16Array.of(300)).astype('float16'), 'float16', [300]],
    [() => tensor(Uint8ClampedArray.of(200)), 'uint8', [200]],
  ]);

  testErrors('TypeError', [
    [
      () => tensor(new Uint16Array(2), 'float16'),
      "fromBuffer(x, 'float16')",
      "tensor(x).astype('float16')",
    ],
    [() => tensor(new Uint8Array(2), 'float8_e5m2'), 'fromBuffer', 'astype'],
    [() => tensor([new Uint16Array(2)], 'float16'), 'fromBuffer', 'astype'],
    [() => tensor(Buffer.alloc(2), 'bfloat16'), 'fromBuffer', 'astype'],
    [() => tensor(new ArrayBuffer(4), 'float16'), 'tensor', 'fromBuffer'],
    [() => tensor(), 'tensor'],
    [() => tensor('1'), 'tensor'],
    [() => tensor(new Array(2)), 'tensor'],
    [() => tensor([1, undefined]), 'tensor', 'undefined'],
    [() => tensor([[1], [null]]), 'tensor', 'null'],
    [() => tensor(['1'], 'float16'), 'tensor'],
    [() => tensor([{ re: 1 }]), 'tensor'],
    [() => tensor([{ re: '1', im: 2 }]), 'tensor'],
    [() => tensor([complex(1)], 'float32'), 'tensor', 'real'],
    [() => tensor([1], 'Float16'), 'tensor', "'float16'"],
    [() => tensor([1, 2], [2, 1]), 'tensor'],
    [() => tensor([1], 'int8', { shape: ['1'] }), 'tensor', 'shape'],
  ]);

  const circular = [];
  circular.push(circular);
  testErrors('RangeError', [
    [() => tensor([300], 'uint8'), 'tensor', '300', 'uint8'],
    [() => tensor(-1, 'uint32'), 'tensor', '-1'],
    [() => tensor([300n], 'uint8'), 'tensor', '300'],
    [() => tensor([true, 128], 'int8'), 'tensor', '128'],
    [() => tensor([NaN], 'int32'), 'tensor', 'NaN'],
    [() => tensor([2n ** 63n]), 'tensor', 'int64'],
    [() => tensor([2n ** 64n], 'uint64'), 'tensor', 'uint64'],
    [() => tensor([-1n], 'uint64'), 'tensor', 'uint64'],
    [() => tensor(Float32Array.of(300), 'uint8'), 'tensor', '300'],
    [() => tensor([[1, 2], [3]]), 'tensor'],
    [() => tensor([[1], 2]), 'tensor'],
    [() => tensor([1, [2]]), 'tensor'],
    [() => tensor([[], [1]]), 'tensor'],
    [() => tensor(circular), 'tensor', '32'],
    [() => tensor([1, 2, 3], 'int8', { shape: [2, 2] }), 'tensor', '[2, 2]'],
    [() => tensor([1, 2, 3], 'int8', { shape: [2, -1] }), 'tensor'],
    [() => tensor([1, 2, 3, 4], 'int8', { shape: [-1, -1] }), 'tensor', '-1'],
  ]);
});

describe('zeros and full', () => {
  testResults([
    [() => zeros([2]), 'float64', [0, 0]],
    [() => zeros([]), 'float64', 0],
    [() => zeros([2, 0, 3], 'float16').shape, [2, 0, 3]],
    [() => zeros(Array(32).fill(1)).ndim, 32],
    [() => full([2], 7), 'float64', [7, 7]],
    [() => full([1], -0, 'bfloat16'), 'bfloat16', [-0]],
    [() => full([1], 1 + 2 ** -11 + 2 ** -30, 'float16'), 'float16', [1 + 2 ** -10]],
    [() => full([1], 2n ** 64n - 1n, 'uint64'), 'uint64', [2n ** 64n - 1n]],
  ]);

  testErrors('TypeError', [
    [() => zeros(2, 3), 'zeros'],
    [() => zeros('2'), 'zeros', 'shape'],
    [() => zeros([2], 'f32'), 'zeros', 'float32'],
    [() => full([2]), 'full'],
    [() => full([2], 'float16'), 'full'],
  ]);

  testErrors('RangeError', [
    [() => zeros([-1]), 'zeros', '-1'],
    [() => zeros([1.5]), 'zeros', '1.5'],
    [() => zeros([NaN]), 'zeros'],
    [() => zeros(Array(33).fill(1)), 'zeros', '32'],
    [() => zeros([2 ** 32, 2 ** 32]), 'zeros'],
    [() => zeros([2 ** 31, 2 ** 31, 4], 'uint8'), 'zeros'],
    [() => zeros([2 ** 50], 'uint8'), 'zeros'],
    [() => full([2], 300, 'uint8'), 'full', '300'],
  ]);
});

describe('concat and stack', () => {
  const square = () => f16([1, 2, 3, 4], [2, 2]);
  testResults([
    [() => concat([f16([1]), f16([]), Int8Array.of(2, 3)]), 'float16', [1, 2, 3]],
    [() => concat([u8([255]), i8([-1]), f16([0.5])]), 'float16', [255, -1, 0.5]],
    [
      () => concat([square(), [[5, 6]]]),
      'float64',
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ],
    [
      () => concat([square(), square().transpose()], { axis: -1 }),
      'float16',
      [
        [1, 2, 1, 3],
        [3, 4, 2, 4],
      ],
    ],
    [() => concat(range(300).map((i) => f32([i]))), 'float32', range(300)],
    [
      () => stack([f16([1, 2]), f32([3, 4])]),
      'float32',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [
      () => stack([f16([1, 2]), f16([3, 4])], { axis: -1 }),
      'float16',
      [
        [1, 3],
        [2, 4],
      ],
    ],
    [() => stack([square(), square(), square()], { axis: 1 }).shape, [2, 3, 2]],
    [() => stack([f16([1], []), f16([2], [])]), 'float16', [1, 2]],
    [() => stack([f16([]), f16([])]).shape, [2, 0]],
  ]);

  test('one operand is copied', () => {
    const x = square();
    concat([x]).assign(0);
    stack([x]).assign(0);
    expect(x.get(1, 1)).toBe(4);
  });

  testErrors('TypeError', [
    [() => concat(square(), square()), 'concat'],
    [() => concat([square(), square()], 1), 'concat'],
    [() => stack([square(), null]), 'stack'],
  ]);

  testErrors('RangeError', [
    [() => concat([]), 'concat'],
    [() => concat([square(), f16([1, 2, 3], [1, 3])]), 'concat', '[2, 2]', '[1, 3]'],
    [() => concat([square(), f16([1], [1, 1])]), 'concat'],
    [() => concat([square(), f16([1, 2])]), 'concat'],
    [() => concat([f16([1], [])]), 'concat'],
    [() => concat([square()], { axis: 2 }), 'concat', 'axis'],
    [() => stack([f16([1, 2]), f16([1])]), 'stack', '[2]', '[1]'],
    [() => stack([square()], { axis: -4 }), 'stack', 'axis'],
    [() => stack([zeros(Array(32).fill(1))]), 'stack', '32'],
  ]);
});

describe('identity', () => {
  test('isTensor refuses look-alikes', () => {
    const others = [
      null,
      undefined,
      1,
      [1],
      new Float32Array(1),
      { dtype: 'int8', shape: [1], strides: [1] },
    ];
    expect([isTensor(f16([1])), ...others.map(isTensor)]).toEqual([
      true,
      ...others.map(() => false),
    ]);
  });

  test("the CommonJS build's tensors are tensors here, and the other way round", () => {
    const other = createRequire(import.meta.url)('demifloat');
    const theirs = other.tensor([1, 2, 3], 'bfloat16').slice([null, null, -2]);
    expect([other.add === add, isTensor(theirs), other.isTensor(f16([1]))]).toEqual([
      false,
      true,
      true,
    ]);
    expect(add(theirs, 1, { out: theirs }).toArray()).toEqual([4, 2]);
    expect(other.add(f16([1]), 1).toArray()).toEqual([2]);
  });

  test("Float16Array is the platform's class where there is one", () => {
    expect(Float16Array).toBe(globalThis.Float16Array ?? Float16Array);
    expect([...new Float16Array([0.1])]).toEqual([0.0999755859375]);
  });
});
