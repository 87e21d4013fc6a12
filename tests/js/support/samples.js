// Fixtures and reproducible noise; scripts/fixtures/common.py is the other half.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { load } from './elements.js';

const { imul } = Math;

export function readFixture(name) {
  const bytes = readFileSync(new URL(`../../fixtures/${name}`, import.meta.url));
  return JSON.parse(name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
}

export function unpack({ dtype, shape, hex }) {
  return { dtype, shape, values: load(Buffer.from(hex, 'hex'), dtype) };
}

export function scatter(count, seed) {
  const noise = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const first = imul(i + (seed << 24), 0x9e3779b1);
    const second = imul(first ^ (first >>> 15), 0x85ebca6b);
    noise[i] = second ^ (second >>> 13);
  }
  return noise;
}

export function digest(view) {
  return createHash('sha256').update(view).digest('hex').slice(0, 16);
}

/** Lengths on and beside the sizes of a vector, a block and a tile. */
export const BORDER_LENGTHS = [0, 1, 2, 3, 5].concat(
  [8, 16, 32, 64, 256, 1024, 4096, 8192, 16384, 32768, 65536].flatMap((n) => [n - 1, n, n + 1]),
);
