import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/lib/process.js';
import { currentStamp } from '../../scripts/lib/stamp.js';

test('js/prebuilt/ is up to date (if not, run `npm run build:wasm`)', () => {
  const stamp = JSON.parse(readFileSync(join(root, 'js/prebuilt/stamp.json'), 'utf8'));
  expect(stamp).toEqual(currentStamp());
});

test.each([
  'src/demifloat/number/minifloat.hpp',
  'bindings/CMakeLists.txt',
  'CMakeLists.txt',
  'js/prebuilt/demifloat.wasm',
])('a change to %s makes the stamp stale', (path) => {
  const copy = mkdtempSync(join(tmpdir(), 'demifloat-stamp-'));
  try {
    for (const name of ['package-lock.json', path]) cpSync(join(root, name), join(copy, name));
    const before = currentStamp(copy);
    appendFileSync(join(copy, path), ' ');
    expect(currentStamp(copy)).not.toEqual(before);
  } finally {
    rmSync(copy, { recursive: true });
  }
});
