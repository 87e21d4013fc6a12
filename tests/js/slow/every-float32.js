// Encodes all 2^32 floats to each narrow dtype. It is too slow to be among the Jest tests:
//   node tests/js/slow/every-float32.js
import assert from 'node:assert/strict';
import { encode } from 'demifloat';
import { NARROW, STORAGE } from '../support/dtypes.js';
import { FORMATS, nearestBits } from '../support/rounding.js';

const SIGN = 2 ** 31;
const FIRST_NAN = 0x7f800001;
const CHUNK = 2 ** 16;
const patterns = new Uint32Array(CHUNK);
const floats = new Float32Array(patterns.buffer);

/** Rounding is monotonic, so a run whose ends agree needs no more calls of the reference. */
function fillExpected(expected, dtype, first, last) {
  const bitsAt = (i) => {
    if (patterns[i] % SIGN < FIRST_NAN) return nearestBits(floats[i], dtype);
    return FORMATS[dtype].nan + (patterns[i] < SIGN ? 0 : FORMATS[dtype].sign);
  };
  if (bitsAt(first) === bitsAt(last)) {
    expected.fill(bitsAt(first), first, last + 1);
    return;
  }
  const middle = (first + last) >> 1;
  fillExpected(expected, dtype, first, middle);
  fillExpected(expected, dtype, middle + 1, last);
}

const arrays = NARROW.map((dtype) => [dtype, new STORAGE[dtype](CHUNK), new STORAGE[dtype](CHUNK)]);
for (let start = 0; start < 2 ** 32; start += CHUNK) {
  for (let i = 0; i < CHUNK; i++) patterns[i] = start + i;
  for (const [dtype, out, expected] of arrays) {
    encode(floats, dtype, { out });
    fillExpected(expected, dtype, 0, CHUNK - 1);
    const equal = Buffer.from(out.buffer).equals(Buffer.from(expected.buffer));
    assert.ok(equal, `${dtype} differs among the floats from 0x${start.toString(16)}`);
  }
}
console.log(`All 2^32 floats encode rightly to ${NARROW.join(', ')}`);
