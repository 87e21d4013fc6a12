// The reference for the narrow floats. It lists every value by its definition and rounds by
// searching that list, so it shares neither code nor method with the library's bit tricks.

// Jest's sandbox makes every use of a global slow.
const { is } = Object;
const { fround } = Math;
const [NAN, INFINITY] = [NaN, Infinity];

function describeFormat(exponentBits, mantissaBits, { largest, nan, hasInfinity = true }) {
  const sign = 2 ** (exponentBits + mantissaBits);
  const bias = 2 ** (exponentBits - 1) - 1;
  // One entry past the largest value, where overflow begins as a tie would.
  const grid = Float64Array.from({ length: largest + 2 }, (_, bits) => {
    const exponent = bits >> mantissaBits;
    const fraction = (bits % 2 ** mantissaBits) / 2 ** mantissaBits;
    return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
  });
  const values = new Float64Array(2 * sign).fill(NAN);
  for (let bits = 0; bits <= (hasInfinity ? largest + 1 : largest); bits++) {
    values[bits] = bits > largest ? INFINITY : grid[bits];
    values[bits + sign] = -values[bits];
  }
  return { exponentBits, mantissaBits, sign, largest, nan, hasInfinity, grid, values };
}

export const FORMATS = {
  float16: describeFormat(5, 10, { largest: 0x7bff, nan: 0x7e00 }),
  bfloat16: describeFormat(8, 7, { largest: 0x7f7f, nan: 0x7fc0 }),
  float8_e4m3fn: describeFormat(4, 3, { largest: 0x7e, nan: 0x7f, hasInfinity: false }),
  float8_e5m2: describeFormat(5, 2, { largest: 0x7b, nan: 0x7e }),
};

/** The pattern nearest to a number or bigint; JavaScript compares the two kinds exactly. */
export function nearestBits(x, dtype, saturate = false) {
  const { grid, largest, sign, nan } = FORMATS[dtype];
  if (is(x, NAN)) return nan;
  const magnitude = x < 0 ? -x : x;
  let below = 0;
  for (let above = largest + 1; above - below > 1; ) {
    const middle = (below + above) >> 1;
    if (grid[middle] <= magnitude) below = middle;
    else above = middle;
  }
  const midpoint = (grid[below] + grid[below + 1]) / 2;
  const up = magnitude > midpoint || (magnitude >= midpoint && below % 2 === 1);
  const bits = up && !(saturate && below === largest) ? below + 1 : below;
  return x < 0 || is(x, -0) ? bits + sign : bits;
}

function bigintToFloat32(x) {
  const magnitude = x < 0n ? -x : x;
  const ulp = 1n << BigInt(Math.max(0, magnitude.toString(2).length - 24));
  const [steps, rest] = [magnitude / ulp, magnitude % ulp];
  const up = 2n * rest > ulp || (2n * rest === ulp && steps % 2n === 1n);
  return fround(Number((up ? steps + 1n : steps) * ulp)) * (x < 0n ? -1 : 1);
}

/** The value of any float dtype that is nearest to a number or bigint. */
export function nearest(x, dtype, saturate = false) {
  if (dtype in FORMATS) return FORMATS[dtype].values[nearestBits(x, dtype, saturate)];
  const toNumber = typeof x === 'bigint' ? Number : (value) => value;
  const toFloat32 = typeof x === 'bigint' ? bigintToFloat32 : fround;
  const value = dtype === 'float32' ? toFloat32(x) : toNumber(x);
  if (!saturate) return value;
  const max = dtype === 'float32' ? 2 ** 128 - 2 ** 104 : Number.MAX_VALUE;
  return Math.min(Math.max(value, -max), max);
}

/** Each value and each tie of a format with its neighbours in `Source`, in both signs. */
export function boundaries(dtype, Source) {
  const { grid } = FORMATS[dtype];
  const centres = grid.length * 2 - 1;
  const points = new Source(centres * 6);
  const wide = Source.BYTES_PER_ELEMENT === 8;
  const patterns = wide ? new BigUint64Array(points.buffer) : new Uint32Array(points.buffer);
  const one = wide ? 1n : 1;
  for (let centre = 0; centre < centres; centre++) {
    const at = centre * 6;
    points[at] = (grid[centre >> 1] + grid[(centre + 1) >> 1]) / 2;
    patterns[at + 1] = centre === 0 ? patterns[at] : patterns[at] - one;
    patterns[at + 2] = points[at] === INFINITY ? patterns[at] : patterns[at] + one;
    for (let i = at; i < at + 3; i++) points[i + 3] = -points[i];
  }
  return points;
}
