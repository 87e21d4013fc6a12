import { dtypes, tensor, zeros } from 'demifloat';
import { readNpy, writeNpy } from 'demifloat/io';
import {
  describeTensor,
  expected,
  failure,
  fixture,
  joined,
  latin1,
  npyDict,
  npyWith,
  tensorOf,
} from './support.js';

describe('readNpy', () => {
  const opaque = ['bfloat16', 'float8_e4m3fn'];

  test.each(Object.keys(expected.npy))("reads NumPy's %s.npy", (name) => {
    const values = readNpy(fixture(`${name}.npy`), opaque.includes(name) ? name : undefined);
    expect(describeTensor(values)).toEqual(expected.npy[name]);
  });

  const pair = Uint8Array.of(0x00, 0x3c, 0x00, 0xc0);
  test.each([
    ["Python 2's literals", "{u'descr': u'<f2', u'fortran_order': False, u'shape': (1L, 2L), }", 1],
    ['other quotes and order', '{"shape":(1,2,),"fortran_order":False,"descr":"=f2"}', 1],
    ['300 bytes', npyDict('<f2', '(1, 2)').padEnd(300), 1],
    ['70,000 bytes', npyDict('<f2', '(1, 2)').padEnd(70_000), 2],
  ])('reads a header with %s', (_, dict, version) => {
    expect(readNpy(npyWith(dict, pair, version)).toArray()).toEqual([[1, -2]]);
  });

  test('takes any kind of bytes, at any alignment', () => {
    const file = fixture('float64.npy');
    const shared = new Uint8Array(new SharedArrayBuffer(file.length));
    shared.set(file);
    const odd = joined(Uint8Array.of(9), file, Uint8Array.of(9));
    for (const bytes of [file.buffer, shared.buffer, new DataView(odd.buffer, 1, file.length)]) {
      expect(describeTensor(readNpy(bytes))).toEqual(expected.npy.float64);
    }
  });

  test.each(['float32', 'complex128', 'fortran'])('shares the memory of %s.npy', (name) => {
    const file = fixture(`${name}.npy`);
    readNpy(file).assign(7);
    expect(readNpy(file).toArray()).toEqual(
      readNpy(fixture(`${name}.npy`))
        .assign(7)
        .toArray(),
    );
    expect(file).not.toEqual(fixture(`${name}.npy`));
  });

  test('gives a copy that can be changed where it cannot share', () => {
    const file = fixture('big-endian.npy');
    expect(readNpy(file).assign(7).get(1, 2, 3)).toBe(7);
    expect(file).toEqual(fixture('big-endian.npy'));
  });

  test('needs the dtype of opaque elements, and says so', () => {
    const file = fixture('bfloat16.npy');
    expect(() => readNpy(file)).toThrow(failure('TypeError', /^readNpy: .*opaque.*'bfloat16'/));
    expect(() => readNpy(file, 'float8_e5m2')).toThrow(failure('TypeError', /2-byte.*cannot be/));
    expect(readNpy(npyWith(npyDict('|V2', '(2,)'), pair), 'bfloat16').get(1)).toBe(-2);
  });

  test('refuses a dtype that the file contradicts', () => {
    const file = fixture('uint16.npy');
    expect(() => readNpy(file, 'bfloat16')).toThrow(failure('TypeError', /holds uint16/));
    expect(() => readNpy(file, 'bf16')).toThrow(failure('TypeError', /bfloat16/));
    expect(readNpy(file, 'uint16').dtype).toBe('uint16');
  });

  test.each([
    ['pickled', /pickled/],
    ['strings', /strings/],
    ['records', /records/],
    ['dates', /datetime64/],
  ])('refuses %s.npy by name', (name, message) => {
    expect(() => readNpy(fixture(`${name}.npy`))).toThrow(failure('TypeError', message));
  });

  test.each([
    ['terabytes', npyWith(npyDict('<f4', '(1000000, 1000000)')), /needs 4,000,000,000,000 bytes/],
    ['a shape past 2^53', npyWith(npyDict('<f4', '(0, 99999999999, 99999999999)')), /impossibly/],
    ['33 axes', npyWith(npyDict('<f2', `(${'1, '.repeat(32)}2)`), pair), /limit of 32/],
    ['a negative length', npyWith(npyDict('<f2', '(-1,)'), pair), /corrupted header/],
    ['code for a shape', npyWith(npyDict('<f2', '(1 + 1,)'), pair), /corrupted header/],
    ['a missing key', npyWith("{'descr': '<f2', 'shape': (2,)}", pair), /corrupted header/],
    ['a second array', joined(fixture('int8.npy'), fixture('int8.npy')), /several arrays/],
    ['version 4', npyWith(npyDict('<f2', '(2,)'), pair, 4), /version 4\.0/],
    ['a huge header', latin1('\x93NUMPY\x02\x00\xff\xff\xff\xff'), /over the limit/],
  ])('refuses %s', (_, file, message) => {
    expect(() => readNpy(file)).toThrow(failure('RangeError', message));
  });

  test('refuses a path', () => {
    expect(() => readNpy('a.npy')).toThrow(failure('TypeError', /^readNpy: /));
  });
});

describe('writeNpy', () => {
  // ml_dtypes calls float8_e5m2 '<f1', which NumPy cannot read back.
  const saved = (name) => {
    const text = Buffer.from(fixture(`${name}.npy`)).toString('latin1');
    return latin1(text.replace('<f1', '<V1'));
  };

  test.each([...dtypes, 'scalar', 'empty'])('writes %s as numpy.save does', (name) => {
    expect(writeNpy(tensorOf(expected.npy[name]))).toEqual(saved(name));
  });

  test.each(expected.npyHeaders)("pads the header of $shape like NumPy's", ({ shape, header }) => {
    expect(writeNpy(zeros(shape, 'float16')).subarray(0, header.length)).toEqual(latin1(header));
  });

  test('writes a view as its row-major copy', () => {
    const view = tensor([1, 2, 3, 4], 'int8', { shape: [2, 2] }).transpose();
    const copy = tensor([1, 3, 2, 4], 'int8', { shape: [2, 2] });
    expect(writeNpy(view)).toEqual(writeNpy(copy));
  });

  test('takes typed and nested arrays', () => {
    expect(readNpy(writeNpy(Int16Array.of(1, -2))).data).toEqual(Int16Array.of(1, -2));
    expect(readNpy(writeNpy([[0.1], [2]])).toArray()).toEqual([[0.1], [2]]);
  });
});
