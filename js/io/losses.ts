// What rounding loses, in a form that adds up over the pieces of a file.
import { type FloatDType, type RoundingReport, roundingReport, type Tensor } from 'demifloat';
import { isFloat } from './floats.ts';

/** A rounding report, with the number of inputs that were infinite. */
export type Losses = RoundingReport & { infinite: number };

export function countFinite(values: Tensor): number {
  // A finite sum rules out NaN and infinity, in a fraction of the time that counting takes.
  if (isFloat(values.dtype) && Number.isFinite(values.sum())) return values.size;
  return values.isfinite().sum() as number;
}

export function measureLosses(
  values: Tensor,
  dtype: FloatDType,
  { saturate = false } = {},
): Losses {
  const report = roundingReport(values, dtype, { saturate });
  return { ...report, infinite: report.count - report.nan - countFinite(values) };
}

/** The losses of several parts as one; `saturate` is what they were measured with. */
export function mergeLosses(parts: readonly Losses[], { saturate = false } = {}): Losses {
  const total = (of: (part: Losses) => number) => parts.reduce((sum, part) => sum + of(part), 0);
  const largest = (of: (part: Losses) => number) =>
    parts.reduce((most, part) => Math.max(most, of(part)), 0);
  // The errors cover the values that stay finite, so their number weighs each mean square.
  const covered = ({ count, nan, infinite, overflowed }: Losses) =>
    count - nan - infinite - (saturate ? 0 : overflowed);
  const allCovered = total(covered) || 1;
  return {
    count: total((part) => part.count),
    maxAbsError: largest((part) => part.maxAbsError),
    maxRelError: largest((part) => part.maxRelError),
    rmsError: parts.reduce(
      (rms, part) => Math.hypot(rms, part.rmsError * Math.sqrt(covered(part) / allCovered)),
      0,
    ),
    overflowed: total((part) => part.overflowed),
    flushedToZero: total((part) => part.flushedToZero),
    subnormal: total((part) => part.subnormal),
    nan: total((part) => part.nan),
    infinite: total((part) => part.infinite),
  };
}
