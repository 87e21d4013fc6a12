import { tensor } from 'demifloat';
import { openSafetensors, readSafetensors, writeSafetensors } from 'demifloat/io';
import {
  describeAll,
  describeTensor,
  entry,
  expected,
  failure,
  fixture,
  latin1,
  safetensorsWith,
  tensorsOf,
} from './support.js';

const byte = (at) => entry('U8', [1], at, at + 1);
const member = (name, at) => `${JSON.stringify(name)}:${JSON.stringify(byte(at))}`;

describe('readSafetensors', () => {
  test("reads every dtype of the safetensors package's file, sharing its memory", () => {
    const file = fixture('dtypes.safetensors');
    const { tensors, metadata } = readSafetensors(file);
    expect(describeAll(tensors)).toEqual(expected.safetensors);
    expect(metadata).toEqual({ format: 'np' });
    for (const values of tensors.values()) expect(values.bytes.buffer).toBe(file.buffer);
  });

  test.each([0, 1, 2, 3])('reads tensors in any order, after %i bytes of padding', (padding) => {
    const header = { b: entry('F32', [], 1, 5), none: entry('F16', [0, 2], 1, 1), a: byte(0) };
    const json = JSON.stringify(header, null, 2) + ' '.repeat(padding);
    const { tensors } = readSafetensors(safetensorsWith(json, Uint8Array.of(7, 0, 0, 0xc0, 0x3f)));
    expect(describeAll(tensors)).toEqual([
      { name: 'b', dtype: 'float32', shape: [], hex: '0000c03f' },
      { name: 'none', dtype: 'float16', shape: [0, 2], hex: '' },
      { name: 'a', dtype: 'uint8', shape: [1], hex: '07' },
    ]);
    expect(tensors.get('b').assign(2).get()).toBe(2);
  });

  test('takes every name as only a name', () => {
    const names = ['10', '2', '__proto__', 'constructor', '', 'a":{,}[\\', '層😀'];
    const header = `{"__metadata__":{"__proto__":"x"},${names.map(member)}}`;
    const { tensors, metadata } = readSafetensors(safetensorsWith(header, new Uint8Array(7)));
    expect([...tensors.keys()]).toEqual(names);
    expect(Object.entries(metadata)).toEqual([['__proto__', 'x']]);
    expect(Object.getPrototypeOf(metadata)).toBe(Object.prototype);
  });

  test.each(['{}', '{"__metadata__":null}'])('reads %s as empty', (header) => {
    expect(readSafetensors(safetensorsWith(header))).toEqual({ tensors: new Map(), metadata: {} });
  });

  test.each([
    ['a hole', { a: byte(0), b: byte(2) }, 3, /hole of 1 byte precedes tensor "b"/],
    ['an overlap', { a: entry('U8', [2], 0, 2), b: byte(1) }, 2, /"b" overlaps/],
    ['trailing bytes', { a: byte(0) }, 3, /trailing.*2 bytes/],
    [
      'a duplicate name',
      `{${member('a', 0)},"\\u0061":${JSON.stringify(byte(1))}}`,
      2,
      /duplicate/,
    ],
    ['terabytes', { a: entry('F32', [1e6, 1e6], 0, 4e12) }, 4, /truncated.*4,000,000,000,/],
    ['a shape past 2^53', { a: entry('U8', [2 ** 40, 2 ** 40], 0, 0) }, 0, /impossibly large/],
    ['offsets that belie the shape', { a: entry('F16', [3], 0, 4) }, 4, /"a".*takes 6 bytes/],
    ['a negative length', { a: entry('U8', [-1, -1], 0, 1) }, 1, /expected dtype, shape/],
    ['a null entry', { a: null }, 0, /expected dtype, shape/],
    ['deep nesting', `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, 0, /expected dtype, shape/],
    ['a number in the metadata', { __metadata__: { epoch: 3 } }, 0, /"epoch" must be a string/],
    ['a list for the metadata', { __metadata__: [] }, 0, /not a JSON object/],
    ['a list for the header', '[]', 0, /not a JSON object/],
    ['a last comma', `{${member('a', 0)},}`, 1, /invalid JSON/],
    ['text after the JSON', '{}}', 0, /invalid JSON/],
    ['Latin-1', latin1(`{${member('é', 0)}}`), 1, /not valid UTF-8/],
  ])('refuses %s', (_, header, dataLength, message) => {
    const file = safetensorsWith(header, new Uint8Array(dataLength));
    expect(() => readSafetensors(file)).toThrow(failure('RangeError', message));
  });

  test.each([100_000_001n, 2n ** 40n, 2n ** 64n - 1n])('refuses a header of %i bytes', (length) => {
    const file = safetensorsWith({});
    new DataView(file.buffer).setBigUint64(0, length, true);
    expect(() => readSafetensors(file)).toThrow(failure('RangeError', /limit of 100,000,000/));
  });

  test.each(['F4', 'F8_E8M0', 'constructor'])('refuses the dtype %s by name', (code) => {
    const file = safetensorsWith({ a: entry(code, [2], 0, 1) }, new Uint8Array(1));
    expect(() => readSafetensors(file)).toThrow(failure('TypeError', `"a": its dtype "${code}"`));
  });

  test('reads a header whose length looks like the magic number of a pickle', () => {
    expect(readSafetensors(safetensorsWith('{}'.padEnd(0x0280))).tensors.size).toBe(0);
  });
});

describe('writeSafetensors', () => {
  test("writes the safetensors package's bytes, given its order", () => {
    expect(writeSafetensors(tensorsOf(expected.safetensors), { format: 'np' })).toEqual(
      fixture('dtypes.safetensors'),
    );
  });

  test('lists tensors in their order, and stores them by falling element size', () => {
    const reversed = tensor(Int16Array.of(2, 3)).slice([null, null, -1]);
    const tensors = new Map(Object.entries({ b: Uint8Array.of(1), a: reversed })).set('0', [true]);
    const entries = [entry('U8', [1], 4, 5), entry('I16', [2], 0, 4), entry('BOOL', [1], 5, 6)];
    const [b, a, zero] = entries.map((fields) => JSON.stringify(fields));
    const json = `{"b":${b},"a":${a},"0":${zero}}`;
    expect(writeSafetensors(tensors)).toEqual(
      safetensorsWith(json.padEnd(Math.ceil(json.length / 8) * 8), Uint8Array.of(3, 0, 2, 0, 1, 1)),
    );
  });

  test.each([
    ['complex128', [{ a: [{ re: 1, im: 2 }] }], 'TypeError', /"a" is complex128/],
    ['a number in the metadata', [{}, { epoch: 3 }], 'TypeError', /Number as the metadata "epoch"/],
    ['the reserved name', [{ __metadata__: [1] }], 'RangeError', /cannot be named/],
    ['half a surrogate pair', [{ '\ud800': [1] }], 'RangeError', /not valid Unicode/],
  ])('refuses %s', (_, args, kind, message) => {
    expect(() => writeSafetensors(...args)).toThrow(failure(kind, message));
  });
});

describe('openSafetensors', () => {
  test('reads the header only, and then just the tensor asked for', async () => {
    const blob = new Blob([fixture('dtypes.safetensors')]);
    const ranges = [];
    const slice = (start, end) => ranges.push([start, end]) && blob.slice(start, end);
    const file = await openSafetensors({ size: blob.size, slice });
    const dataLength = expected.safetensors.reduce((sum, { hex }) => sum + hex.length / 2, 0);
    expect(Math.max(...ranges.flat())).toBe(blob.size - dataLength);
    expect(file.metadata).toEqual({ format: 'np' });
    expect([...file.entries]).toEqual(
      expected.safetensors.map(({ name, dtype, shape }) => [name, { dtype, shape }]),
    );
    for (const { name, ...description } of expected.safetensors) {
      expect(describeTensor(await file.read(name))).toEqual(description);
      expect(ranges.at(-1)[1] - ranges.at(-1)[0]).toBe(description.hex.length / 2);
    }
  });

  test('rejects bytes, a truncated file and an unknown name', async () => {
    const bytes = fixture('dtypes.safetensors');
    await expect(openSafetensors(bytes)).rejects.toEqual(failure('TypeError', /pass a Blob/));
    await expect(openSafetensors(new Blob([bytes.subarray(0, -1)]))).rejects.toEqual(
      failure('RangeError', /^openSafetensors: truncated/),
    );
    const file = await openSafetensors(new Blob([bytes]));
    await expect(file.read('nope')).rejects.toEqual(failure('RangeError', /"nope"/));
  });
});
