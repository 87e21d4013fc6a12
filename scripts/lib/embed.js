// Turns an import of a .wasm file into the text that js/runtime/embedded.ts reads.
import { readFileSync } from 'node:fs';

const radix = 86;
const firstQuotient = 34;
const firstRemainder = 40;

function toText(bytes) {
  return Array.from(bytes, (byte) => {
    const quotient = byte < radix ? [] : [firstQuotient + Math.floor(byte / radix)];
    return String.fromCharCode(...quotient, firstRemainder + (byte % radix));
  }).join('');
}

export const embedModule = {
  name: 'embed',
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const bytes = readFileSync(path);
      const embedded = {
        text: toText(bytes),
        length: bytes.length,
        radix,
        firstQuotient,
        firstRemainder,
      };
      return { contents: `export default ${JSON.stringify(embedded)}` };
    });
  },
};
