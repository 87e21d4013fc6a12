// Converts a 3 GiB array both ways. It needs 5 GiB of memory, so it is not among the Jest tests:
//   node tests/js/slow/three-gibibytes.js
import assert from 'node:assert/strict';
import { decode, encode, moduleMemoryBytes, sum, tensor } from 'demifloat';
import { nearestBits } from '../support/rounding.js';

const PERIOD = 2039;
const patterns = Uint16Array.from({ length: PERIOD }, (_, value) => nearestBits(value, 'float16'));
const floats = new Float32Array(3 * 2 ** 28);
let total = 0;
for (let i = 0; i < floats.length; i++) {
  floats[i] = i % PERIOD;
  total += floats[i];
}

const bits = encode(floats);
assert.equal(bits.length, floats.length);
assert.equal(
  bits.findIndex((pattern, i) => pattern !== patterns[i % PERIOD]),
  -1,
);

decode(bits, 'float16', { out: floats.fill(-1) });
assert.equal(
  floats.findIndex((value, i) => value !== i % PERIOD),
  -1,
);

assert.equal(tensor(floats).get(floats.length - 1), (floats.length - 1) % PERIOD);
assert.equal(sum(floats), total);
assert.ok(moduleMemoryBytes() < 32 * 2 ** 20);
console.log(`3 GiB converted both ways in ${moduleMemoryBytes() / 2 ** 20} MiB of module memory`);
