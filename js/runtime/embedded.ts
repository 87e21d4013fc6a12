// The module is embedded as printable ASCII. Base64 would be a third larger after gzip, because it
// spells the same bytes differently at each offset. Here each byte ends in one character for its
// remainder by `radix`, after another for the quotient unless that is zero.
import embedded from '../prebuilt/demifloat.wasm';

/** Undoes `toText` of scripts/lib/embed.js. */
export function embeddedBytes(): Uint8Array<ArrayBuffer> {
  const { text, length, radix, firstRemainder, firstQuotient } = embedded;
  const bytes = new Uint8Array(length);
  for (let i = 0, position = 0; i < length; i++) {
    const code = text.charCodeAt(position++);
    bytes[i] =
      code >= firstRemainder
        ? code - firstRemainder
        : (code - firstQuotient) * radix + text.charCodeAt(position++) - firstRemainder;
  }
  return bytes;
}
