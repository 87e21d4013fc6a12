// Every parser against files that are cut short, mutated, or something else altogether.
import { gzipSync } from 'node:zlib';
import { readNpy, readNpz, readSafetensors } from 'demifloat/io';
import fc from 'fast-check';
import { describeAll, expected, failure, fixture, joined, latin1 } from './support.js';
import { zipWith } from './zip.js';

const readers = {
  npy: (bytes) => new Map([['', readNpy(bytes)]]),
  npz: (bytes) => readNpz(bytes, 'bfloat16'),
  safetensors: (bytes) => readSafetensors(bytes).tensors,
};
const formatOf = (name) => name.split('.')[1];
const files = ['fortran.npy', 'version-2.npy', 'stored.npz', 'deflated.npz', 'weights.safetensors'];

/** A refusal in our own words, not a stray error from a DataView or an allocation. */
const ourRefusal = new RegExp(
  '^(Range|Type)Error: read\\w+: .*(corrupted|but found|the array holds|is unknown|over the limit|not valid UTF-8|' +
    'is encrypted|only deflate|not supported|must be a string|duplicate|hole|overlaps|trailing)',
);

describe.each(Object.keys(readers))('the %s reader', (format) => {
  const lfs = 'version https://git-lfs.github.com/spec/v1\r\noid sha256:0123\r\nsize 12345\r\n';
  test.each([
    ['nothing', latin1(''), /an empty file/],
    ['a Git LFS pointer', latin1(lfs), /Git LFS pointer/],
    ['an HTML page', latin1('\xef\xbb\xbf\n<!DOCTYPE html><title>Sign in</title>'), /HTML page/],
    ["a server's complaint", latin1('Entry not found'), /text that starts "Entry not found"/],
    ['a gzipped file', gzipSync(fixture('int8.npy')), /gzip/],
    ['a pickle', latin1('\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19.'), /pickle/],
    ['a GGUF file', latin1('GGUF\x03\0\0\0\x23\x01\0\0'), /GGUF/],
    ['a preallocated download', new Uint8Array(999), /unfinished download/],
  ])('says that it found %s', (_, bytes, message) => {
    expect(() => readers[format](bytes)).toThrow(failure('RangeError', message));
  });

  test.each(files.filter((name) => formatOf(name) !== format))(
    'knows %s for what it is',
    (name) => {
      expect(() => readers[format](fixture(name))).toThrow(
        failure('RangeError', `expected .${format} data, but found .*\\.${formatOf(name)}`),
      );
    },
  );
});

function outcomeOf(read) {
  try {
    return { tensors: read() };
  } catch (error) {
    return { refusal: String(error) };
  }
}

test.each(files)('every truncation of %s is called one', (name) => {
  const file = fixture(name);
  const outcomes = Array.from({ length: file.length - 1 }, (_, last) =>
    outcomeOf(() => readers[formatOf(name)](file.subarray(0, last + 1))),
  );
  expect(outcomes.filter(({ refusal = '' }) => !refusal.includes('truncated'))).toEqual([]);
});

function mutationsOf(file) {
  const syntax = [...latin1('0129-.eL,:()[]{}"\'\\ \0\xff')];
  const edit = fc.record({
    at: fc.noBias(fc.nat(file.length - 1)),
    inserted: fc.array(fc.oneof(fc.nat(255), fc.constantFrom(...syntax)), { maxLength: 4 }),
    // Most edits keep the length, since any other change is caught at once.
    removed: fc.option(fc.nat(4), { freq: 2 }),
  });
  const apply = (bytes, { at, inserted, removed }) =>
    joined(
      bytes.subarray(0, at),
      Uint8Array.from(inserted),
      bytes.subarray(at + (removed ?? inserted.length)),
    );
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => edits.reduce(apply, file));
}

function checkMutations(file, read, checkAccepted) {
  let refused = 0;
  const property = fc.property(mutationsOf(file), (mutant) => {
    const { tensors, refusal } = outcomeOf(() => read(mutant));
    if (tensors) return checkAccepted(describeAll(tensors), mutant);
    expect(refusal).toMatch(ourRefusal);
    refused++;
  });
  fc.assert(property, { seed: 6, numRuns: 600 });
  expect(refused).toBeGreaterThan(300);
}

test.each(files.filter((name) => formatOf(name) !== 'npz'))(
  'a mutant of %s is refused, or all its data is accounted for',
  (name) => {
    checkMutations(fixture(name), readers[formatOf(name)], (tensors, mutant) => {
      const view = new DataView(mutant.buffer);
      const headerEnd = name.endsWith('.safetensors')
        ? 8 + view.getUint32(0, true)
        : view.getUint16(8, true) + (mutant[6] === 1 ? 10 : 12);
      expect(tensors.map(({ hex }) => hex).join('').length / 2).toBe(mutant.length - headerEnd);
    });
  },
);

test.each([
  ['stored', fixture('stored.npz'), expected.npz],
  ['deflated', fixture('deflated.npz'), expected.npz],
  [
    'zip64',
    zipWith([{ name: 'a.npy', data: fixture('int8.npy') }], { zip64: true }),
    [{ name: 'a', ...expected.npy.int8 }],
  ],
])('a mutant of a %s .npz is refused, or reads as the original', (_, file, original) => {
  checkMutations(file, readers.npz, (tensors) => expect(tensors).toEqual(original));
});
