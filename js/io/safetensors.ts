import type { ArrayInput, Bytes, Tensor } from 'demifloat';
import { asBytes, checkText, kindOf, type Named, namedEntries, namedTensors } from './arguments.ts';
import { naming, quote, within } from './errors.ts';
import {
  type BlobLike,
  blobBytes,
  blobSource,
  isBlob,
  readFromBytes,
  readFromSource,
} from './reading.ts';
import { type Metadata, readSafetensorsHeader, safetensorsLayout } from './safetensors-header.ts';
import { byteLength, entryNamed, listEntries, storedTensor, type TensorEntry } from './stored.ts';

export interface SafetensorsFile {
  readonly metadata: Metadata;
  readonly entries: Map<string, TensorEntry>;
  /** Reads one tensor into memory of its own. */
  read(name: string): Promise<Tensor>;
}

/** Reads every tensor, in the header's order, sharing the file's memory where it is aligned. */
export function readSafetensors(bytes: Bytes): {
  tensors: Map<string, Tensor>;
  metadata: Metadata;
} {
  return naming('readSafetensors', () => {
    const file = asBytes(bytes);
    const { entries, metadata } = readFromBytes(readSafetensorsHeader(file.length), file);
    const tensors = new Map<string, Tensor>();
    for (const [name, entry] of entries) {
      const data = file.subarray(entry.offset, entry.offset + byteLength(entry));
      tensors.set(name, storedTensor(entry, data));
    }
    return { tensors, metadata };
  });
}

/** Reads only the header of a Blob or File, so that tensors can be read one at a time. */
export async function openSafetensors(blob: BlobLike): Promise<SafetensorsFile> {
  try {
    if (!isBlob(blob)) {
      throw new TypeError(`got ${kindOf(blob)}; pass a Blob or File, or bytes to readSafetensors`);
    }
    const header = await readFromSource(readSafetensorsHeader(blob.size), blobSource(blob));
    return {
      metadata: header.metadata,
      entries: listEntries(header.entries),
      async read(name) {
        const entry = naming('read', () => entryNamed(header.entries, name));
        return storedTensor(entry, await blobBytes(blob, entry.offset, byteLength(entry)));
      },
    };
  } catch (error) {
    throw within('openSafetensors', error);
  }
}

/** A .safetensors file that lists the tensors in their given order, with each one aligned. */
export function writeSafetensors(
  tensors: Named<ArrayInput>,
  metadata: Named<string> = {},
): Uint8Array<ArrayBuffer> {
  return naming('writeSafetensors', () => {
    const named = namedTensors(tensors);
    const notes = namedEntries(metadata, 'the metadata');
    for (const [name, value] of notes) checkText(value, `the metadata ${quote(name)}`);
    const { header, offsets, size } = safetensorsLayout(named, Object.fromEntries(notes));
    const file = new Uint8Array(size);
    file.set(header);
    for (const [name, values] of named) file.set(values.contiguous().bytes, offsets.get(name));
    return file;
  });
}
