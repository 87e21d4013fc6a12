import { runInNewContext } from 'node:vm';
import { Float16Array as Ponyfill } from '@petamoriken/float16';
import { add, decode, encode, Float16Array, tensor, zeros } from 'demifloat';
import { expectError, expectValues, testErrors } from '../support/checks.js';
import { f32, mapped, range } from '../support/elements.js';
import { nearestBits } from '../support/rounding.js';

const VALUES = [1, 2, 3, 100];
const BITS = [0x3c00, 0x4000, 0x4200, 0x5640];
const BYTES = [0x00, 0x3c, 0x00, 0x40, 0x00, 0x42, 0x40, 0x56];

/** The elements in the middle of a longer array on the given kind of buffer. */
function windowOf(Type, elements, Memory = ArrayBuffer, skip = 3) {
  const all = new Type(new Memory((elements.length + 8) * Type.BYTES_PER_ELEMENT)).fill(9);
  all.set(elements, skip);
  return all.subarray(skip, skip + elements.length);
}

const asDataView = ({ buffer, byteOffset, byteLength }) =>
  new DataView(buffer, byteOffset, byteLength);

describe('arrays', () => {
  const arrays = {
    'a JS array': () => VALUES,
    'nested JS arrays': () => [VALUES.slice(0, 2), VALUES.slice(2)],
    'a JS array of typed rows': () => [Float32Array.of(1, 2), Float32Array.of(3, 100)],
    'a JS array of bigints': () => VALUES.map(BigInt),
    'a JS array of another realm': () => runInNewContext(`[${VALUES}]`),
    'a typed array of another realm': () => runInNewContext(`Float32Array.of(${VALUES})`),
    'a window of a Float32Array': () => windowOf(Float32Array, VALUES),
    'a view on a SharedArrayBuffer': () => windowOf(Float64Array, VALUES, SharedArrayBuffer),
    'a subclass of a typed array': () => new (class extends Float32Array {})(VALUES),
    'an Int8Array': () => windowOf(Int8Array, VALUES),
    'a Uint16Array': () => windowOf(Uint16Array, VALUES),
    'a Uint8ClampedArray': () => windowOf(Uint8ClampedArray, VALUES),
    'a BigUint64Array': () => BigUint64Array.from(VALUES, BigInt),
    'a pooled Buffer': () => Buffer.from([0, ...VALUES]).subarray(1),
    'the exported Float16Array': () => windowOf(Float16Array, VALUES),
    "the user's own copy of the ponyfill": () => windowOf(Ponyfill, VALUES),
    'a transposed Tensor': () => f32([1, 3, 2, 100], [2, 2]).transpose(),
    'an ONNX float32 tensor': () => ({
      type: 'float32',
      data: new Float32Array(VALUES),
      dims: [2, 2],
    }),
    'an ONNX tensor of float16 bits': () => ({
      type: 'float16',
      data: new Uint16Array(BITS),
      dims: [4],
    }),
    'an ONNX tensor of float16 values': () => ({
      type: 'float16',
      data: new Float16Array(VALUES),
      dims: [4],
    }),
  };

  test.each(Object.keys(arrays))('%s is read as its values', (name) => {
    expectValues(encode(arrays[name]()), BITS);
    expectValues(add(arrays[name](), 1).toArray().flat().map(Number), [2, 3, 4, 101]);
  });

  test("ONNX Runtime's own tensors keep their dtype and shape", async () => {
    const { Tensor } = await import('onnxruntime-web');
    const half = tensor(new Tensor('float16', new Uint16Array(BITS), [2, 2]));
    expect([half.dtype, half.toArray()]).toEqual([
      'float16',
      [
        [1, 2],
        [3, 100],
      ],
    ]);
    expect(tensor(new Tensor('bool', [true, false])).toArray()).toEqual([true, false]);
    expect(tensor(new Tensor('int64', [7n], [])).toArray()).toBe(7n);
  });
});

describe('bytes', () => {
  const sources = {
    'an ArrayBuffer': () => new Uint8Array(BYTES).buffer,
    'an ArrayBuffer of another realm': () => runInNewContext(`Uint8Array.of(${BYTES}).buffer`),
    'a SharedArrayBuffer': () => windowOf(Uint8Array, BYTES, SharedArrayBuffer).buffer.slice(3, 11),
    'a DataView at an odd offset': () => asDataView(windowOf(Uint8Array, BYTES)),
    'a Buffer at an odd offset': () => Buffer.from([9, ...BYTES, 9]).subarray(1, 9),
    'an odd window of shared memory': () => windowOf(Uint8Array, BYTES, SharedArrayBuffer),
    'an Int16Array': () => windowOf(Int16Array, BITS),
    'a Uint32Array': () => new Uint32Array(new Uint8Array(BYTES).buffer),
    'a BigInt64Array': () => new BigInt64Array(new Uint8Array(BYTES).buffer),
    'a Float16Array': () => windowOf(Float16Array, VALUES),
    'the ponyfill': () => windowOf(Ponyfill, VALUES),
  };

  test.each(Object.keys(sources))('%s is decoded', (name) => {
    expectValues(decode(sources[name]()), VALUES);
  });

  test.each(Object.keys(sources))(
    '%s is the `out` of encode, and only its window changes',
    (name) => {
      const out = sources[name]();
      const memory = new Uint8Array(out.buffer ?? out);
      const expected = memory.slice();
      expected.set([0x40, 0x56, 0x00, 0x42, 0x00, 0x40, 0x00, 0x3c], out.byteOffset);
      expect(encode([100, 3, 2, 1], 'float16', { out }) === out).toBe(true);
      expectValues(memory, expected);
    },
  );

  test('a JS array holds bit patterns', () => {
    expectValues(decode(BITS), VALUES);
    expectValues(decode([0x38, 0xff], 'float8_e4m3fn'), [1, NaN]);
    expectValues(decode([]), []);
  });

  test('big-endian bytes at an odd offset span several tiles', () => {
    const values = mapped(range(70001), (i) => i % 2048);
    const out = new Uint8Array(2 * values.length + 1).subarray(1);
    encode(values, 'float16', { out, littleEndian: false });
    const view = asDataView(out);
    expectValues(
      mapped(values, (_, i) => view.getUint16(2 * i)),
      mapped(values, (x) => nearestBits(x, 'float16')),
    );
    expectValues(decode(out, 'float16', { littleEndian: false }), values);
  });
});

describe('out', () => {
  test('may be a Tensor', () => {
    const [half, single] = [zeros([4], 'float16'), zeros([4], 'float32')];
    expect(encode(VALUES, 'float16', { out: half })).toBe(half);
    expect(decode(half.bits, 'float16', { out: single })).toBe(single);
    expect(single.toArray()).toEqual(VALUES);
  });

  describe.each([ArrayBuffer, SharedArrayBuffer])('may overlap the input in a %p', (Memory) => {
    const length = 100003;
    const values = mapped(range(length), (i) => i % 2039);
    const bits = mapped(values, (x) => nearestBits(x, 'float16'));

    test.each([0, 2, 64, 100, 2 * length, 4 * length])('with the bits at byte %i', (byteOffset) => {
      const memory = new Memory(8 * length);
      const floats = new Float32Array(memory, 64, length);
      const halves = new Uint16Array(memory, byteOffset, length);
      floats.set(values);
      expectValues(encode(floats, 'float16', { out: halves }), bits);
      expectValues(decode(halves, 'float16', { out: floats }), values);
    });
  });

  test('may overlap the input through a second handle on shared memory', () => {
    const floats = new Float32Array(new SharedArrayBuffer(4 * 200000));
    floats.set(mapped(floats, (_, i) => i % 2039));
    const expected = encode(floats.slice());
    const out = new Uint16Array(structuredClone(floats.buffer), 400000);
    expectValues(encode(floats, 'float16', { out }), expected);
  });

  test('is unchanged when a late element is refused', () => {
    const bits = new Uint16Array(70000).fill(7);
    expectError(() => encode([...range(69999), null], 'float16', { out: bits }), 'TypeError');
    const floats = new Float32Array(70000).fill(7);
    expectError(() => decode(range(70000), 'float16', { out: floats }), 'RangeError');
    expect([...new Set([...bits, ...floats])]).toEqual([7]);
  });
});

testErrors('TypeError', [
  [() => encode('1.5'), 'encode'],
  [() => encode(), 'encode'],
  [() => encode(new ArrayBuffer(8)), 'encode', 'ArrayBuffer'],
  [() => encode(new DataView(new ArrayBuffer(8))), 'encode', 'DataView'],
  [() => encode(new Set([1])), 'encode'],
  [() => encode({ length: 1, 0: 1 }), 'encode'],
  [() => encode([1, '2']), 'encode'],
  [() => encode([1, null]), 'encode', 'null'],
  [() => encode(new Array(3)), 'encode'],
  [() => encode([{ re: 1, im: 0 }]), 'encode', 'real'],
  [() => encode({ type: 'string', data: ['a'], dims: [1] }), 'encode', 'string'],
  [() => encode([1], 'fp16'), 'encode', 'fp16', 'float16'],
  [() => encode([1], 'bf16'), 'encode', 'bfloat16'],
  [() => encode([1], 'float32'), 'encode', 'float32'],
  [() => encode([1], { saturate: true }), 'encode'],
  [() => encode([1], 'float16', { saturate: 'yes' }), 'encode', 'saturate'],
  [() => encode([1, 2], 'float16', { out: new Float32Array(1) }), 'encode', 'Float32Array'],
  [() => encode([1], 'bfloat16', { out: new Float16Array(1) }), 'encode', 'Float16Array'],
  [() => encode([1], 'float16', { out: [0] }), 'encode', 'Array'],
  [() => decode(new Float32Array(2)), 'decode', 'Float32Array'],
  [() => decode(new Float16Array(2), 'bfloat16'), 'decode', 'Float16Array'],
  [() => decode(0x3c00), 'decode'],
  [() => decode(['0x3c00']), 'decode'],
  [() => decode(BITS, 'float16', { littleEndian: 'no' }), 'decode', 'littleEndian'],
  [() => decode(BITS, 'float16', { out: new Int32Array(4) }), 'decode', 'out'],
]);

testErrors('RangeError', [
  [() => encode([[1, 2], [3]]), 'encode'],
  [() => encode([1, 2], 'float16', { out: new Uint16Array(3) }), 'encode', 'out'],
  [() => encode([1, 2], 'float16', { out: new Uint8Array(2) }), 'encode', 'out'],
  [() => encode({ type: 'float32', data: new Float32Array(3), dims: [2, 2] }), 'encode'],
  [() => encode({ type: 'float32', data: new Float32Array(5), dims: [2, 2] }), 'encode'],
  [() => decode(new Uint8Array(3)), 'decode', '3'],
  [() => decode(BITS, 'float16', { out: new Float32Array(5) }), 'decode', '4', '5'],
  [() => decode([65536]), 'decode', '65536'],
  [() => decode([-1]), 'decode', '-1'],
  [() => decode([1.5]), 'decode', '1.5'],
  [() => decode([256], 'float8_e5m2'), 'decode', '256'],
]);
