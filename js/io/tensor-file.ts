// One way to stream the tensors of a file in any of the three formats.
import { type DType, itemSize } from 'demifloat';
import { checkOptions, kindOf } from './arguments.ts';
import { within } from './errors.ts';
import { type FileFormat, fileFormat, readContent } from './formats.ts';
import { readNpyFileHeader } from './npy.ts';
import { inMember, type NpzEntry, openElements, readNpzEntries } from './npz.ts';
import { isTransposed, type Piece, type ReadElements, readPieces } from './pieces.ts';
import {
  type BlobLike,
  type ByteSource,
  blobSource,
  isBlob,
  type Reading,
  readFromSource,
} from './reading.ts';
import { type Metadata, readSafetensorsHeader } from './safetensors-header.ts';
import {
  byteLength,
  entryNamed,
  listEntries,
  type StoredTensor,
  type TensorEntry,
} from './stored.ts';

export interface TensorFile {
  readonly format: FileFormat;
  readonly size: number;
  /** Whether it is an .npz file with deflated members. */
  readonly compressed: boolean;
  readonly metadata: Metadata;
  readonly entries: ReadonlyMap<string, TensorEntry>;
  /** A tensor's values, at most 2^20 at a time. */
  pieces(name: string): AsyncGenerator<Piece>;
}

/** Told how many of the tensors' bytes have been read. A promise that it returns is awaited. */
export type OnProgress = (done: number, total: number) => unknown;

type Entry = StoredTensor | NpzEntry;

/** The one array of an .npy file is named after the file. */
function arrayName(fileName: string): string {
  return fileName.replace(/^.*[/\\]|\.npy$/gis, '') || 'array';
}

function* readHeaders(
  { name = '', size }: ByteSource,
  opaque: DType | undefined,
): Reading<{ format: FileFormat; entries: Map<string, Entry>; metadata: Metadata }> {
  const content = yield* readContent(size);
  const format = fileFormat(name) ?? content.format;
  switch (format) {
    case 'safetensors':
      return { format, ...(yield* readSafetensorsHeader(size)) };
    case 'npz':
      return { format, entries: yield* readNpzEntries(size, opaque), metadata: {} };
    case 'npy': {
      const entry = yield* readNpyFileHeader(size, opaque);
      return { format, entries: new Map([[arrayName(name), entry]]), metadata: {} };
    }
    default:
      throw new RangeError(
        `expected .npy, .npz or .safetensors data, but found ${content.description}`,
      );
  }
}

async function elementReader(source: ByteSource, entry: Entry): Promise<ReadElements> {
  if (!('member' in entry)) return (into, position) => source.read(into, entry.offset + position);
  const run = <Result>(reading: Reading<Result>) =>
    readFromSource(inMember(entry.member, reading), source);
  const reader = await run(openElements(entry));
  if (!isTransposed(entry)) return async (into) => into.set(await run(reader.take(into.length)));
  // A member can be inflated and verified only in order.
  const whole = await run(reader.take(byteLength(entry)));
  return (into, position) => into.set(whole.subarray(position, position + into.length));
}

/**
 * Reads the headers of an .npy, .npz or .safetensors file. The extension of its name gives the
 * format or, where there is no such extension, the content does.
 * @param options.dtype The type of opaque elements.
 */
export async function openTensorFile(
  input: BlobLike | ByteSource,
  options: { dtype?: DType } = {},
): Promise<TensorFile> {
  const source = isBlob(input) ? blobSource(input) : input;
  if (typeof source?.read !== 'function' || typeof source.size !== 'number') {
    throw new TypeError(
      `openTensorFile: got ${kindOf(input)}; pass a Blob, a File or {size, read}`,
    );
  }
  const place = source.name || 'openTensorFile';
  try {
    checkOptions(options, ['dtype']);
    if (options.dtype !== undefined) itemSize(options.dtype);
    const headers = readHeaders(source, options.dtype);
    const { format, entries, metadata } = await readFromSource(headers, source);
    return {
      format,
      size: source.size,
      compressed: [...entries.values()].some((entry) => 'member' in entry && entry.member.deflated),
      metadata,
      entries: listEntries(entries),
      async *pieces(name) {
        try {
          const entry = entryNamed(entries, name);
          yield* readPieces(entry, await elementReader(source, entry));
        } catch (error) {
          throw within(place, error);
        }
      },
    };
  } catch (error) {
    throw within(place, error);
  }
}

/** Like `file.pieces`, for a job that reads every tensor once and reports its progress. */
export function piecesWithProgress(
  file: TensorFile,
  onProgress?: OnProgress,
): TensorFile['pieces'] {
  const total = [...file.entries.values()].reduce((sum, entry) => sum + byteLength(entry), 0);
  let done = 0;
  return async function* (name) {
    for await (const piece of file.pieces(name)) {
      yield piece;
      done += byteLength(piece.values);
      await onProgress?.(done, total);
    }
  };
}
