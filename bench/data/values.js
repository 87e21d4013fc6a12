// Seeded input data.
import { dtypes } from './dtypes.js';

/** Uniform numbers in (0, 1), by xorshift. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

const normal = (random) => (random() + random() + random() - 1.5) * 2;
const subnormal = (random, smallestNormal) => (random() * 2 - 1) * 0.9 * smallestNormal;

const floatData = {
  normal,
  sorted: normal,
  zeros: () => 0,
  ones: () => 1,
  subnormals: subnormal,
  NaN: () => NaN,
  // Rare special values at random places defeat the prediction of a branch that skips them.
  mixed(random, smallestNormal) {
    const draw = Math.floor(random() * 48);
    if (draw > 2) return normal(random);
    return [0, NaN, subnormal(random, smallestNormal)][draw];
  },
};

/** Integers are small and, in normal data, never zero, so that every operator is defined. */
function integerValue(random, { kind, signed }) {
  if (kind === 'bool') return random() < 0.5 ? 1 : 0;
  return Math.ceil(random() * 9) * (signed && random() < 0.5 ? -1 : 1);
}

// Longer arrays repeat this many values. It is prime, so no two rows of a matrix are alike.
const period = 1048573;

/** Fills the storage of a dtype. `subnormalIn` names the dtype whose subnormals are meant. */
export function fill(storage, { dtype, data, positive, subnormalIn = dtype }, seed) {
  const type = dtypes[dtype];
  const random = seededRandom(seed);
  const { smallestNormal } = dtypes[subnormalIn];
  const next = floatData[data];
  const drawsIntegers = type.eps === 0 && next === normal;
  const values = new Float64Array(Math.min(storage.length, period));
  for (let i = 0; i < values.length; i++) {
    const value = drawsIntegers ? integerValue(random, type) : next(random, smallestNormal);
    values[i] = positive ? Math.abs(value) : value;
  }
  if (data === 'sorted') values.sort();

  const convert = type.big ? BigInt : type.codec?.encode;
  const pattern = new type.Storage(convert ? values.length : values);
  if (convert) for (let i = 0; i < values.length; i++) pattern[i] = convert(values[i]);

  if (data === 'sorted') {
    const stretch = pattern.length / storage.length;
    for (let i = 0; i < storage.length; i++) storage[i] = pattern[Math.floor(i * stretch)];
    return;
  }
  for (let start = 0; start < storage.length; start += period) {
    storage.set(pattern.subarray(0, storage.length - start), start);
  }
}
