// Tells what a file is, by its name and by its first bytes.
import { byteCount, quote } from './errors.ts';
import { type Reading, range } from './reading.ts';

export const fileFormats = ['npy', 'npz', 'safetensors'] as const;
export type FileFormat = (typeof fileFormats)[number];

/** The format that a file name's extension stands for, in any letter case. */
export function fileFormat(name: string): FileFormat | undefined {
  return fileFormats.find((format) => name.toLowerCase().endsWith(`.${format}`));
}

export interface Content {
  description: string;
  format?: FileFormat;
  unrecognized?: true;
}

export const SIGNATURE_LENGTH = 64;
export const NPY_MAGIC = '\x93NUMPY';

const safetensors: Content = { description: 'a .safetensors file', format: 'safetensors' };
const starts =
  (...magics: string[]) =>
  (head: string) =>
    magics.some((magic) => head.startsWith(magic));

// A .safetensors file starts with a length, which can look like any magic number, so it goes first.
const signatures: [(head: string) => boolean, Content][] = [
  [(head) => head.startsWith('\0\0\0\0{', 4), safetensors],
  [starts(NPY_MAGIC), { description: 'an .npy file', format: 'npy' }],
  [starts('PK\x03\x04', 'PK\x05\x06'), { description: 'a zip archive, as .npz is', format: 'npz' }],
  [starts('\x1f\x8b\x08'), { description: 'a gzip file; unpack it first' }],
  [starts('GGUF'), { description: 'a GGUF file' }],
  [starts('\x89HDF'), { description: 'an HDF5 file' }],
  [(head) => /^\x80[^\0]\S/.test(head) && head[1] <= '\x05', { description: 'a Python pickle' }],
  [starts('\xff\xfe'), { description: "UTF-16 text, as PowerShell's > makes of binary data" }],
  [(head) => /^\0{8,}$/.test(head), { description: 'zeros, as in an unfinished download' }],
  [
    (head) => head.includes('version https://git-lfs'),
    { description: 'a Git LFS pointer; run `git lfs pull` to fetch the data' },
  ],
  [
    (head) => /^(\xef\xbb\xbf)?\s*<(!doctype html|!--|html|head|body)/i.test(head),
    { description: 'an HTML page; download the file itself, not the page about it' },
  ],
];

export function identify(start: Uint8Array): Content {
  const bytes = start.subarray(0, SIGNATURE_LENGTH);
  const head = String.fromCharCode(...bytes);
  if (head === '') return { description: 'an empty file' };
  const known = signatures.find(([matches]) => matches(head));
  if (known) return known[1];
  if (head.length < 8) return { description: `only ${byteCount(head.length)}, so it is truncated` };
  if (/^[\t\n\r -~]+$/.test(head)) return { description: `text that starts ${quote(head)}` };
  const hex = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0'));
  return { description: `data that starts with the bytes ${hex.join(' ')}`, unrecognized: true };
}

export function* readContent(size: number): Reading<Content> {
  return identify(yield* range(0, Math.min(size, SIGNATURE_LENGTH)));
}

export function expectFormat(found: Content, format: FileFormat): void {
  if (found.format !== format) {
    throw new RangeError(`expected .${format} data, but found ${found.description}`);
  }
}
