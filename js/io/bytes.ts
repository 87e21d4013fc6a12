import { strFromU8, strToU8 } from 'fflate';
import { LONGEST_QUOTE, quote } from './errors.ts';

/** Makes fflate's text functions take one byte for one character. */
export const LATIN_1 = true;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/** The start of bytes that may not be text at all, for a message. */
export function excerpt(bytes: Uint8Array): string {
  return quote(strFromU8(bytes.subarray(0, LONGEST_QUOTE + 1), LATIN_1));
}

export function decodeUtf8(bytes: Uint8Array, what: string): string {
  // Decoders refuse shared memory, and drop a byte order mark unless something precedes it.
  const padded = new Uint8Array(1 + bytes.length);
  padded.set(bytes, 1);
  const text = strFromU8(padded).slice(1);
  if (text.includes('\ufffd') && !equalBytes(strToU8(text), bytes)) {
    throw new RangeError(`${what} is not valid UTF-8`);
  }
  return text;
}
