import { type DType, type Scalar, tensor } from 'demifloat';
import { attempt } from '../common/attempt.ts';
import { kindOf } from '../common/formats.ts';
import { showValue } from '../common/show.ts';

/** Values that some dtype cannot hold, the most familiar first. */
const probes = [2, -1, 0.5, 9, 17, 255, 257, 2049, 70000, 2 ** 24 + 1, 0.1, 1e10, 2n ** 53n + 1n];
const extremes = [2n ** 64n - 1n, 1e-30];

export interface Loss {
  before: string;
  /** Undefined where the cast refuses the value. */
  after: string | undefined;
}

/** Text that is the same for equal values, whichever JavaScript type carries them. */
function canonical(value: Scalar): string {
  if (typeof value === 'object') return value.im === 0 ? canonical(value.re) : showValue(value);
  if (typeof value === 'number' && !Number.isInteger(value)) return showValue(value);
  return String(BigInt(value));
}

function valuesOf(dtype: DType) {
  const nearest = [...probes, ...extremes].map((probe) => {
    const source = tensor([probe], typeof probe === 'bigint' ? 'uint64' : 'float64');
    return source.astype(dtype, { saturate: true });
  });
  return kindOf(dtype) === 'complex' ? [tensor([{ re: 1, im: 2 }], dtype), ...nearest] : nearest;
}

/** Casts values of `from` until one changes, so that the example is the library's own doing. */
export function findLoss(from: DType, to: DType): Loss | undefined {
  for (const source of valuesOf(from)) {
    const before = canonical(source.get(0));
    const cast = attempt(() => source.astype(to).get(0));
    if (cast.error) return { before, after: undefined };
    const after = canonical(cast.value);
    if (after !== before) return { before, after: to === 'bool' ? showValue(cast.value) : after };
  }
  return undefined;
}
