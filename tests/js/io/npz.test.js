import { deflateRawSync } from 'node:zlib';
import { tensor, zeros } from 'demifloat';
import { readNpz, writeNpy, writeNpz } from 'demifloat/io';
import { unzipSync } from 'fflate';
import { describeAll, expected, failure, fixture, joined, latin1, tensorsOf } from './support.js';
import { zipWith } from './zip.js';

const data = fixture('float16.npy');
const a = { name: 'a.npy', data };
const onlyA = [{ name: 'a', ...expected.npy.float16 }];

describe('readNpz', () => {
  test.each(['stored.npz', 'deflated.npz'])("reads NumPy's %s, in its order", (name) => {
    expect(describeAll(readNpz(fixture(name), 'bfloat16'))).toEqual(expected.npz);
  });

  test('names the member whose dtype it needs', () => {
    expect(() => readNpz(fixture('stored.npz'))).toThrow(
      failure('TypeError', /^readNpz: member "opaque.npy": .*opaque/),
    );
  });

  test('reads zip64 records, and an archive with a comment', () => {
    const file = zipWith([{ name: 'x/', data: latin1('') }, a], { zip64: true, comment: 'note' });
    expect(describeAll(readNpz(file))).toEqual(onlyA);
  });

  test('passes over what macOS adds to a zip', () => {
    const clutter = ['__MACOSX/._a.npy', '.DS_Store'].map((name) => ({ name, data: latin1('x') }));
    expect(describeAll(readNpz(zipWith([a, ...clutter])))).toEqual(onlyA);
  });

  test('shares the memory of an aligned stored member, and copies any other', () => {
    for (const [name, shared] of [
      ['ab.npy', true],
      ['a.npy', false],
    ]) {
      const file = zipWith([{ name, data, method: 0 }]);
      const [values] = readNpz(file).values();
      expect(values.bytes.buffer === file.buffer).toBe(shared);
      expect(values.assign(3).get(0, 0)).toBe(3);
    }
  });

  test('reads members that take many steps to inflate', () => {
    const noisy = Uint32Array.from({ length: 200_000 }, (_, i) => Math.imul(i * i, 2654435761));
    const members = [noisy, new Uint8Array(20e6)].map((values, index) => ({
      name: `${index}.npy`,
      data: writeNpy(values),
    }));
    const tensors = readNpz(zipWith(members));
    expect(Buffer.compare(tensors.get('0').bytes, new Uint8Array(noisy.buffer))).toBe(0);
    expect(tensors.get('1').shape).toEqual([20e6]);
  });

  const bomb = deflateRawSync(joined(data, new Uint8Array(2 ** 25)));
  const padded = joined(deflateRawSync(data), new Uint8Array(2 ** 20));
  test.each([
    ['inflates past its size', { packed: bomb }, /"a.npy": .*inflates past its declared size/],
    ['inflates to less', { packed: deflateRawSync(data.subarray(0, -1)) }, /inflates to less/],
    ['has junk after its stream', { packed: padded }, /ends early/],
    ['is no deflate stream', { packed: latin1('\xff'.repeat(9)) }, /cannot be inflated/],
    ['fails its checksum', { crc: 1 }, /CRC-32/],
    ['is stored and fails its checksum', { crc: 1, method: 0 }, /CRC-32/],
    ['claims terabytes', { size: 2 ** 42 }, /claims 4398046511104 bytes/],
    ['lies outside the file', { offset: 2 ** 42 }, /missing/],
    ['is encrypted', { flags: 1 }, /encrypted/],
    ['uses bzip2', { method: 12 }, /bzip2/],
    ['is no array', { data: latin1('a,b,c\n1,2,3\n') }, /"a.npy": .*found text/],
    ['has a name in a legacy code page', { name: latin1('gr\x94\xe1e.npy') }, /not valid UTF-8/],
    ["is PyTorch's", { name: 'archive/data.pkl' }, /PyTorch/],
  ])('refuses a member that %s', (_, change, message) => {
    const file = zipWith([{ ...a, ...change }], { zip64: true });
    expect(() => readNpz(file)).toThrow(failure('RangeError', message));
  });

  test('refuses members that share a name or their bytes', () => {
    expect(() => readNpz(zipWith([a, a]))).toThrow(/duplicate name "a"/);
    expect(() => readNpz(zipWith([a, { ...a, offset: 0 }]))).toThrow(/overlaps/);
  });
});

describe('writeNpz', () => {
  test.each([false, true])('keeps names, order and bits with compress: %s', (compress) => {
    const file = writeNpz(tensorsOf(expected.npz), { compress });
    expect(describeAll(readNpz(file, 'bfloat16'))).toEqual(expected.npz);
    expect(unzipSync(file)['weights.npy']).toEqual(data);
  });

  test('compresses only when asked', () => {
    const tensors = { a: zeros([10_000]) };
    expect(writeNpz(tensors).length).toBeGreaterThan(80_000);
    expect(writeNpz(tensors, { compress: true }).length).toBeLessThan(1000);
  });

  test('keeps odd names, and no tensors at all', () => {
    const names = ['', '\ufeffid', 'a\\b', 'a.npy', 'a/', '../a', '\ufffd'];
    const tensors = new Map(names.map((name) => [name, [1]]));
    expect([...readNpz(writeNpz(tensors)).keys()]).toEqual(names);
    expect(readNpz(writeNpz({})).size).toBe(0);
  });

  test.each([
    ['a bare tensor', [tensor([1])], 'TypeError', /^writeNpz: got Tensor/],
    ['a list', [[[1]]], 'TypeError', /got Array/],
    ['a number for a name', [new Map([[1, [1]]])], 'TypeError', /got Number/],
    ['a string for a tensor', [{ a: 'x' }], 'TypeError', /tensor "a"/],
    ['an unknown option', [{}, { compressed: true }], 'TypeError', /'compressed'/],
    ['a bare flag', [{}, true], 'TypeError', /got Boolean as options/],
    ['a NUL in a name', [{ 'a\0': [1] }], 'RangeError', /cannot hold the name/],
    ['a name of 64 KiB', [{ ['a'.repeat(2 ** 16)]: [1] }], 'RangeError', /too long/],
  ])('refuses %s', (_, args, kind, message) => {
    expect(() => writeNpz(...args)).toThrow(failure(kind, message));
  });
});
