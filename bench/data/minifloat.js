// The codec that a plain loop needs where the platform has no array class for a narrow float.

const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);

function bitsOf(x) {
  float[0] = x;
  return word[0];
}

/** A table from bit pattern to value, and a function from value to bit pattern. */
export function minifloat(exponentBits, mantissaBits, { finite = false } = {}) {
  const signShift = exponentBits + mantissaBits;
  const bias = 2 ** (exponentBits - 1) - 1;
  const nan = 2 ** signShift - 1;
  const overflow = finite ? nan : (2 ** exponentBits - 1) << mantissaBits;
  const smallestNormal = 2 ** (1 - bias);

  const values = new Float32Array(2 << signShift).map((_, bits) => {
    const magnitude = bits & nan;
    const sign = bits > nan ? -1 : 1;
    if (magnitude >= overflow) return magnitude > overflow || finite ? NaN : sign * Infinity;
    const exponent = magnitude >> mantissaBits;
    const fraction = (magnitude / 2 ** mantissaBits) % 1;
    return sign * (exponent ? (1 + fraction) * 2 ** (exponent - bias) : fraction * smallestNormal);
  });

  const shift = 23 - mantissaBits;
  const normalBits = bitsOf(smallestNormal);
  const rebiasAndRound = ((bias - 127) << 23) + (1 << (shift - 1)) - 1;
  // Adding this power of two makes the FPU round a subnormal.
  const magic = smallestNormal * 2 ** shift;
  const magicBits = bitsOf(magic);

  function encode(x) {
    float[0] = x;
    const magnitude = word[0] & 0x7fffffff;
    const sign = (word[0] >>> 31) << signShift;
    if (magnitude > 0x7f800000) return nan;
    if (magnitude < normalBits) {
      float[0] = Math.abs(x) + magic;
      return sign | (word[0] - magicBits);
    }
    const rounded = (magnitude + rebiasAndRound + ((magnitude >>> shift) & 1)) >>> shift;
    return sign | Math.min(rounded, overflow);
  }

  return { values, encode, eps: 2 ** -mantissaBits, smallestNormal };
}
