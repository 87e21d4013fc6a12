import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/lib/process.js';
import { consumer } from './support.js';

const dist = join(consumer, 'node_modules/demifloat/dist');
const read = (name) => readFileSync(join(dist, name));

describe.each(['demifloat.js', 'demifloat.cjs'])('%s', (name) => {
  test('is at most 150 KB gzipped, WebAssembly included', () => {
    expect(read(name).length).toBeGreaterThan(read('demifloat.wasm').length);
    expect(gzipSync(read(name)).length).toBeLessThanOrEqual(150_000);
  });

  test('carries the licence of the ponyfill inside it', () => {
    const licence = readFileSync(join(root, 'node_modules/@petamoriken/float16/LICENSE'));
    expect(read(name).includes(licence)).toBe(true);
  });
});

test('no file reveals where it was built', () => {
  const files = readdirSync(dist, { recursive: true }).filter((name) => name.includes('.'));
  expect(files).toContain('demifloat.wasm');
  expect(files.filter((name) => read(name).includes(root))).toEqual([]);
});
