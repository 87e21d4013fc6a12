// The list of members at the end of a zip archive. fflate's own reader tells neither a member's
// checksum nor its place, and those are needed to verify it and to share its memory.

import { decodeUtf8, equalBytes, viewOf } from './bytes.ts';
import { quote, truncated } from './errors.ts';
import { type Reading, range } from './reading.ts';

export interface ZipMember {
  name: string;
  deflated: boolean;
  crc: number;
  size: number;
  packedSize: number;
  /** Where the packed bytes start in the archive. */
  offset: number;
}

const END = { signature: 0x06054b50, length: 22 };
const ZIP64_LOCATOR = { signature: 0x07064b50, length: 20 };
const ZIP64_END = { signature: 0x06064b50, length: 56 };
const ENTRY = { signature: 0x02014b50, length: 46 };
const LOCAL_HEADER = { signature: 0x04034b50, length: 30 };

const MAX_COMMENT_LENGTH = 0xffff;
const MAX_DIRECTORY_LENGTH = 100_000_000;
const STORED = 0;
const DEFLATED = 8;
/** The most that deflate can expand: 258 bytes from 2 bits. */
const MAX_INFLATION = 1032;
const methodNames = new Map([
  [9, 'Deflate64'],
  [12, 'bzip2'],
  [14, 'LZMA'],
  [93, 'Zstandard'],
]);

const corrupted = (problem: string) => new RangeError(`corrupted zip archive: ${problem}`);
const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

function* readRecord(record: typeof END, at: number, size: number): Reading<DataView> {
  if (at + record.length <= size) {
    const view = viewOf(yield* range(at, record.length));
    if (view.getUint32(0, true) === record.signature) return view;
  }
  throw corrupted(`the record expected at byte ${at} is missing`);
}

function* locateDirectory(size: number): Reading<{ count: number; start: number; length: number }> {
  const tailLength = Math.min(size, ZIP64_LOCATOR.length + END.length + MAX_COMMENT_LENGTH);
  const tail = viewOf(yield* range(size - tailLength, tailLength));
  let end = tailLength - END.length;
  while (end >= 0 && tail.getUint32(end, true) !== END.signature) end--;
  if (end < 0) throw new RangeError('truncated or corrupted: the zip archive has no end record');

  const locator = end - ZIP64_LOCATOR.length;
  if (locator >= 0 && tail.getUint32(locator, true) === ZIP64_LOCATOR.signature) {
    const record = yield* readRecord(ZIP64_END, uint64(tail, locator + 8), size);
    return { count: uint64(record, 32), length: uint64(record, 40), start: uint64(record, 48) };
  }
  return {
    count: tail.getUint16(end + 10, true),
    length: tail.getUint32(end + 12, true),
    start: tail.getUint32(end + 16, true),
  };
}

/** Replaces each field that overflowed 32 bits with its value in the zip64 extra block. */
function widen(fields: number[], extra: DataView): number[] {
  let at = 0;
  while (at + 4 <= extra.byteLength && extra.getUint16(at, true) !== 1) {
    at += 4 + extra.getUint16(at + 2, true);
  }
  at += 4;
  return fields.map((field) => {
    if (field !== 0xffffffff || at + 8 > extra.byteLength) return field;
    at += 8;
    return uint64(extra, at - 8);
  });
}

/** Parses the entry that `bytes` start with, and gives its length too. */
function* readEntry(bytes: Uint8Array, dataEnd: number): Reading<[ZipMember, number]> {
  const view = viewOf(bytes);
  if (bytes.length < ENTRY.length || view.getUint32(0, true) !== ENTRY.signature) {
    throw corrupted('an entry of its directory is missing');
  }
  const nameBytes = bytes.subarray(ENTRY.length, ENTRY.length + view.getUint16(28, true));
  const extraStart = ENTRY.length + nameBytes.length;
  const extraEnd = extraStart + view.getUint16(30, true);
  const name = decodeUtf8(nameBytes, "a member's name");
  const [size, packedSize, headerAt] = widen(
    [24, 20, 42].map((at) => view.getUint32(at, true)),
    viewOf(bytes.subarray(extraStart, extraEnd)),
  );

  const member = `member ${quote(name)}`;
  const method = view.getUint16(10, true);
  if (view.getUint16(8, true) & 1) throw new RangeError(`${member} is encrypted`);
  if (method !== STORED && method !== DEFLATED) {
    const methodName = methodNames.get(method) ?? `method ${method}`;
    throw new RangeError(`${member} is compressed with ${methodName}; only deflate is read`);
  }
  if (method === STORED ? size !== packedSize : size > packedSize * MAX_INFLATION) {
    throw corrupted(`${member} claims ${size} bytes, which its ${packedSize} cannot hold`);
  }

  const header = yield* readRecord(LOCAL_HEADER, headerAt, dataEnd);
  const nameAt = headerAt + LOCAL_HEADER.length;
  const nameLength = header.getUint16(26, true);
  const offset = nameAt + nameLength + header.getUint16(28, true);
  if (offset + packedSize > dataEnd) throw truncated(member, offset + packedSize, dataEnd);
  // No checksum covers a name, but it is stored twice.
  if (!equalBytes(yield* range(nameAt, nameLength), nameBytes)) {
    throw corrupted(`${member} has another name in its own header`);
  }
  const crc = view.getUint32(16, true);
  const entryLength = extraEnd + view.getUint16(32, true);
  return [{ name, deflated: method === DEFLATED, crc, size, packedSize, offset }, entryLength];
}

export function* readZipDirectory(size: number): Reading<ZipMember[]> {
  const { count, start, length } = yield* locateDirectory(size);
  if (start + length > size) throw truncated('the zip directory', start + length, size);
  if (length > MAX_DIRECTORY_LENGTH) throw corrupted(`its directory claims ${length} bytes`);

  const directory = yield* range(start, length);
  const members: ZipMember[] = [];
  for (let at = 0; at < length; ) {
    const [member, entryLength] = yield* readEntry(directory.subarray(at), start);
    members.push(member);
    at += entryLength;
  }
  if (members.length !== count) {
    throw corrupted(`it claims ${count} members, but lists ${members.length}`);
  }

  // Members that share their bytes would let a small archive inflate without bound.
  let end = 0;
  for (const member of members.toSorted((a, b) => a.offset - b.offset)) {
    if (member.offset <= end) throw corrupted(`member ${quote(member.name)} overlaps another`);
    end = member.offset + member.packedSize;
  }
  return members;
}
