// Writes a file in any of the three formats, a tensor at a time.
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import type { FileFormat } from './formats.ts';
import { npyHeader } from './npy-header.ts';
import { MEMBER_TIME, memberName } from './npz.ts';
import { type FileLayout, type Metadata, safetensorsLayout } from './safetensors-header.ts';
import type { ByteSink } from './sink.ts';
import { byteLength, entryNamed, type TensorEntry } from './stored.ts';

export interface FileWriter {
  /** Where the next tensor's bytes go, counting positions from its first element. */
  begin(name: string): ByteSink;
  /** Completes the file, and gives its size. */
  finish(): number;
}

type Entries = ReadonlyMap<string, TensorEntry>;

function npyLayout(entries: Entries): FileLayout {
  if (entries.size !== 1) {
    throw new RangeError(
      `an .npy file holds one array, but there are ${entries.size}; write .npz or .safetensors`,
    );
  }
  const [[name, entry]] = entries;
  const header = npyHeader(entry);
  const offsets = new Map([[name, header.length]]);
  return { header, offsets, size: header.length + byteLength(entry) };
}

function layoutWriter({ header, offsets, size }: FileLayout, sink: ByteSink): FileWriter {
  sink.write(header, 0);
  return {
    begin(name) {
      const offset = entryNamed(offsets, name);
      return { write: (bytes, position) => sink.write(bytes, offset + position) };
    },
    finish: () => size,
  };
}

/** A member takes its bytes in order, so those that come early wait for their turn. */
function memberSink(member: ZipPassThrough | ZipDeflate, length: number): ByteSink {
  const early = new Map<number, Uint8Array>();
  let written = 0;
  return {
    write(bytes, position) {
      early.set(position, position === written ? bytes : bytes.slice());
      for (let next = early.get(written); next; next = early.get(written)) {
        early.delete(written);
        written += next.length;
        member.push(next, written === length);
      }
    },
  };
}

function npzWriter(entries: Entries, compress: boolean, sink: ByteSink): FileWriter {
  let size = 0;
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    sink.write(bytes, size);
    size += bytes.length;
  });
  return {
    begin(name) {
      const entry = entryNamed(entries, name);
      const member = new (compress ? ZipDeflate : ZipPassThrough)(memberName(name));
      member.mtime = MEMBER_TIME;
      zip.add(member);
      member.push(npyHeader(entry), byteLength(entry) === 0);
      return memberSink(member, byteLength(entry));
    },
    finish() {
      zip.end();
      return size;
    },
  };
}

export function fileWriter(
  format: FileFormat,
  contents: { entries: Entries; metadata: Metadata; compressed: boolean },
  sink: ByteSink,
): FileWriter {
  switch (format) {
    case 'npy':
      return layoutWriter(npyLayout(contents.entries), sink);
    case 'npz':
      return npzWriter(contents.entries, contents.compressed, sink);
    case 'safetensors':
      return layoutWriter(safetensorsLayout(contents.entries, contents.metadata), sink);
    default:
      throw new TypeError(`unknown format '${format}'; pass 'npy', 'npz' or 'safetensors'`);
  }
}
