import { type ArrayInput, type Bytes, type DType, itemSize, type Tensor } from 'demifloat';
import { strToU8, zipSync } from 'fflate';
import { asBytes, checkOptions, kindOf, type Named, namedTensors } from './arguments.ts';
import { naming, quote, within } from './errors.ts';
import { expectFormat, readContent } from './formats.ts';
import { npyFile } from './npy.ts';
import { readNpyHeader } from './npy-header.ts';
import { type Reading, readFromBytes } from './reading.ts';
import { byteLength, type StoredTensor, storedTensor } from './stored.ts';
import { readZipDirectory, type ZipMember } from './zip-directory.ts';
import { MemberReader } from './zip-member.ts';

export interface NpzEntry extends StoredTensor {
  readonly member: ZipMember;
}

/** What zipping a folder by hand adds: the folders themselves, and macOS's notes on each file. */
const CLUTTER = /\/$|^__MACOSX\/(.*\/)?\._|(^|\/)\.DS_Store$/;

/** The earliest time that a zip can hold, which NumPy writes too: equal tensors, equal files. */
export const MEMBER_TIME = new Date(1980, 0, 1);

export function memberName(name: string): string {
  // Python's zipfile would cut the name short there.
  if (name.includes('\0')) throw new RangeError(`an .npz cannot hold the name ${quote(name)}`);
  if (strToU8(name).length > 0xffff - '.npy'.length) {
    throw new RangeError(`the name ${quote(name)} is too long for an .npz`);
  }
  return `${name}.npy`;
}

export function* inMember<Result>(member: ZipMember, reading: Reading<Result>): Reading<Result> {
  try {
    return yield* reading;
  } catch (error) {
    throw within(`member ${quote(member.name)}`, error);
  }
}

export function* readNpzEntries(
  size: number,
  opaque: DType | undefined,
): Reading<Map<string, NpzEntry>> {
  expectFormat(yield* readContent(size), 'npz');
  const members = yield* readZipDirectory(size);
  if (members.some(({ name }) => name.endsWith('/data.pkl'))) {
    throw new RangeError(
      'expected .npz data, but found a pickled PyTorch checkpoint; save it as .safetensors',
    );
  }
  const entries = new Map<string, NpzEntry>();
  for (const member of members) {
    if (CLUTTER.test(member.name)) continue;
    const name = member.name.replace(/\.npy$/, '');
    if (entries.has(name)) throw new RangeError(`duplicate name ${quote(name)} in the archive`);
    const reader = new MemberReader(member);
    const header = readNpyHeader(member.size, (length) => reader.take(length), opaque);
    entries.set(name, { ...(yield* inMember(member, header)), member });
  }
  return entries;
}

/** A reader that stands at the entry's first element. */
export function* openElements({ member, offset }: NpzEntry): Reading<MemberReader> {
  const reader = new MemberReader(member);
  yield* reader.take(offset);
  return reader;
}

function* readMember(entry: NpzEntry): Reading<Tensor> {
  const reader = yield* openElements(entry);
  return storedTensor(entry, yield* reader.take(byteLength(entry)));
}

/**
 * Reads every array of an .npz file, in the file's order, and verifies its checksum.
 * @param dtype The type of the members that hold opaque elements; others keep their own.
 */
export function readNpz(bytes: Bytes, dtype?: DType): Map<string, Tensor> {
  return naming('readNpz', () => {
    if (dtype !== undefined) itemSize(dtype);
    const file = asBytes(bytes);
    const entries = readFromBytes(readNpzEntries(file.length, dtype), file);
    return new Map(
      Array.from(entries, ([name, entry]) => [
        name,
        readFromBytes(inMember(entry.member, readMember(entry)), file),
      ]),
    );
  });
}

/** An .npz file, like that of `numpy.savez` or, with `compress`, of `numpy.savez_compressed`. */
export function writeNpz(
  tensors: Named<ArrayInput>,
  options: { compress?: boolean } = {},
): Uint8Array<ArrayBuffer> {
  return naming('writeNpz', () => {
    checkOptions(options, ['compress']);
    const { compress = false } = options;
    if (typeof compress !== 'boolean') {
      throw new TypeError(`got ${kindOf(compress)} as compress; pass true or false`);
    }
    const members = Array.from(namedTensors(tensors), ([name, values]) => [
      memberName(name),
      npyFile(values),
    ]);
    return zipSync(Object.fromEntries(members), { level: compress ? 6 : 0, mtime: MEMBER_TIME });
  });
}
