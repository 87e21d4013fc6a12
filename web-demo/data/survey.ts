import { itemSize, type NarrowDType, roundingReport, type Tensor } from 'demifloat';
import { type Losses, mergeLosses } from 'demifloat/io';
import { perFormat } from '../common/formats.ts';

/** What each narrow format would do to some values. */
export interface Survey {
  bytes: number;
  count: number;
  /** How many finite nonzero values lie in [2^e, 2^(e + 1)), by e. */
  binades: Map<number, number>;
  reports: Record<NarrowDType, Losses>;
}

const float64Bias = 1023;
const nonFiniteExponent = 2047;

function countExponents(values: Tensor): Uint32Array {
  const { buffer, byteOffset } = values.astype('float64').bytes;
  const words = new Uint32Array(buffer, byteOffset, 2 * values.size);
  const counts = new Uint32Array(nonFiniteExponent + 1);
  for (let high = 1; high < words.length; high += 2) {
    const exponent = ((words[high] as number) >>> 20) & nonFiniteExponent;
    counts[exponent] = (counts[exponent] as number) + 1;
  }
  return counts;
}

export function survey(values: Tensor): Survey {
  const counts = countExponents(values);
  const reports = perFormat((format) => {
    const report = roundingReport(values, format);
    return { ...report, infinite: (counts[nonFiniteExponent] as number) - report.nan };
  });
  const binades = new Map<number, number>();
  counts.subarray(1, nonFiniteExponent).forEach((count, index) => {
    if (count > 0) binades.set(index + 1 - float64Bias, count);
  });
  return {
    bytes: values.size * itemSize(values.dtype),
    count: values.size,
    binades,
    reports,
  };
}

export function mergeSurveys(a: Survey, b: Survey): Survey {
  const binades = new Map(a.binades);
  for (const [exponent, count] of b.binades) {
    binades.set(exponent, (binades.get(exponent) ?? 0) + count);
  }
  return {
    bytes: a.bytes + b.bytes,
    count: a.count + b.count,
    binades,
    reports: perFormat((format) => mergeLosses([a.reports[format], b.reports[format]])),
  };
}
