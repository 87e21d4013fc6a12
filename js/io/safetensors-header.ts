// The header of a .safetensors file: a 64-bit length, then JSON that places every tensor.
import { type DType, itemSize } from 'demifloat';
import { strToU8 } from 'fflate';
import { equalBytes, excerpt, viewOf } from './bytes.ts';
import { byteCount, naming, quote, truncated } from './errors.ts';
import { expectFormat, readContent } from './formats.ts';
import { isJsonString, jsonMembers, parseJson } from './json-members.ts';
import { type Reading, range } from './reading.ts';
import { byteLength, checkShape, type StoredTensor, type TensorEntry } from './stored.ts';

export type Metadata = Record<string, string>;

export interface SafetensorsHeader {
  entries: Map<string, StoredTensor>;
  metadata: Metadata;
}

const METADATA = '__metadata__';
const LENGTH_FIELD = 8;
const MAX_HEADER_LENGTH = 100_000_000;
/** Keeps `JSON.parse` from building a huge tree; an entry with 32 axes takes under 1,000. */
const MAX_ENTRY_LENGTH = 2 ** 16;

const typeCodes = new Map<DType, string>([
  ['bool', 'BOOL'],
  ['uint8', 'U8'],
  ['int8', 'I8'],
  ['uint16', 'U16'],
  ['int16', 'I16'],
  ['uint32', 'U32'],
  ['int32', 'I32'],
  ['uint64', 'U64'],
  ['int64', 'I64'],
  ['float8_e4m3fn', 'F8_E4M3'],
  ['float8_e5m2', 'F8_E5M2'],
  ['float16', 'F16'],
  ['bfloat16', 'BF16'],
  ['float32', 'F32'],
  ['float64', 'F64'],
  ['complex64', 'C64'],
]);
const dtypeOfCode = new Map(Array.from(typeCodes, ([dtype, code]) => [code, dtype]));

function checkHeaderLength(length: number | bigint): void {
  if (length > MAX_HEADER_LENGTH) {
    throw new RangeError(
      `a header of ${byteCount(length)} is over the limit of ${byteCount(MAX_HEADER_LENGTH)}`,
    );
  }
}

function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((count) => Number.isInteger(count) && count >= 0);
}

function parseEntry(json: Uint8Array, dataStart: number): StoredTensor {
  const fields = json.length <= MAX_ENTRY_LENGTH ? parseJson(json) : undefined;
  const { dtype: code, shape, data_offsets: span } = (fields ?? {}) as Record<string, unknown>;
  if (typeof code !== 'string' || !isCounts(shape) || !isCounts(span) || span.length !== 2) {
    throw new RangeError(
      `corrupted header: expected dtype, shape and data_offsets, but found ${excerpt(json)}`,
    );
  }
  const dtype = dtypeOfCode.get(code);
  if (!dtype) throw new TypeError(`its dtype ${quote(code)} is not supported`);
  checkShape(shape);
  const entry = { dtype, shape, offset: dataStart + span[0] };
  if (span[1] - span[0] !== byteLength(entry)) {
    throw new RangeError(
      `corrupted header: ${dtype} of shape [${shape.join(', ')}] takes ` +
        `${byteCount(byteLength(entry))}, but its data_offsets are [${span.join(', ')}]`,
    );
  }
  return entry;
}

function parseMetadata(json: Uint8Array): Metadata {
  if (equalBytes(json, strToU8('null'))) return {}; // MLX writes this
  return Object.fromEntries(
    Array.from(jsonMembers(json, 'the metadata'), ([name, value]) => {
      if (isJsonString(value)) return [name, parseJson(value) as string];
      throw new RangeError(
        `the metadata ${quote(name)} must be a string, but is ${excerpt(value)}`,
      );
    }),
  );
}

/** The tensors must cover the bytes from `start` to `size`, each byte once. */
function checkCoverage(entries: Map<string, StoredTensor>, start: number, size: number): void {
  const inFileOrder = [...entries].sort(
    ([, a], [, b]) => a.offset - b.offset || byteLength(a) - byteLength(b),
  );
  let end = start;
  for (const [name, entry] of inFileOrder) {
    if (entry.offset < end) throw new RangeError(`tensor ${quote(name)} overlaps another`);
    if (entry.offset > end) {
      throw new RangeError(
        `a hole of ${byteCount(entry.offset - end)} precedes tensor ${quote(name)}`,
      );
    }
    end += byteLength(entry);
  }
  if (end > size) throw truncated('the file that the header describes', end, size);
  if (end < size) {
    throw new RangeError(`trailing data: the last tensor is followed by ${byteCount(size - end)}`);
  }
}

export function* readSafetensorsHeader(size: number): Reading<SafetensorsHeader> {
  // The format has no magic number, so a damaged start says more when read as a length.
  const content = yield* readContent(size);
  if (!content.unrecognized) expectFormat(content, 'safetensors');
  const length = viewOf(yield* range(0, LENGTH_FIELD)).getBigUint64(0, true);
  naming('corrupted, or not .safetensors data', () => checkHeaderLength(length));
  const dataStart = LENGTH_FIELD + Number(length);
  if (dataStart > size) throw truncated('the header', dataStart, size);

  const json = yield* range(LENGTH_FIELD, Number(length));
  const entries = new Map<string, StoredTensor>();
  let metadata: Metadata = {};
  for (const [name, value] of jsonMembers(json, 'the header')) {
    if (name === METADATA) metadata = parseMetadata(value);
    else
      entries.set(
        name,
        naming(`tensor ${quote(name)}`, () => parseEntry(value, dataStart)),
      );
  }
  checkCoverage(entries, dataStart, size);
  return { entries, metadata };
}

export interface FileLayout {
  header: Uint8Array;
  /** Where each tensor's elements start in the file. */
  offsets: Map<string, number>;
  size: number;
}

export function safetensorsLayout(
  entries: ReadonlyMap<string, TensorEntry>,
  metadata: Metadata,
): FileLayout {
  if (entries.has(METADATA)) throw new RangeError(`a tensor cannot be named "${METADATA}"`);
  // By falling element size, every tensor is aligned with no padding between them.
  const inFileOrder = [...entries].sort(([, a], [, b]) => itemSize(b.dtype) - itemSize(a.dtype));
  const spans = new Map<string, [number, number]>();
  let end = 0;
  for (const [name, entry] of inFileOrder) {
    spans.set(name, [end, end + byteLength(entry)]);
    end += byteLength(entry);
  }

  const member = (name: string, value: object) =>
    `${JSON.stringify(name)}:${JSON.stringify(value)}`;
  const members = Array.from(entries, ([name, { dtype, shape }]) => {
    const code = typeCodes.get(dtype);
    if (code) return member(name, { dtype: code, shape, data_offsets: spans.get(name) });
    throw new TypeError(`tensor ${quote(name)} is ${dtype}, which .safetensors lacks; use .npz`);
  });
  if (Object.keys(metadata).length > 0) members.unshift(member(METADATA, metadata));

  const json = strToU8(`{${members.join(',')}}`);
  const length = Math.ceil(json.length / 8) * 8;
  checkHeaderLength(length);
  const header = new Uint8Array(LENGTH_FIELD + length).fill(' '.charCodeAt(0));
  viewOf(header).setBigUint64(0, BigInt(length), true);
  header.set(json, LENGTH_FIELD);
  const offsets = new Map(Array.from(spans, ([name, [start]]) => [name, header.length + start]));
  return { header, offsets, size: header.length + end };
}
