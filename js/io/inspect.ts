import { type NarrowDType, roundingReport, roundTo, type Tensor, where } from 'demifloat';
import { checkOptions } from './arguments.ts';
import { naming } from './errors.ts';
import { isFloat, narrowFloats } from './floats.ts';
import { countFinite, type Losses, measureLosses, mergeLosses } from './losses.ts';
import type { Piece } from './pieces.ts';
import { byteLength, type TensorEntry } from './stored.ts';
import { type OnProgress, piecesWithProgress, type TensorFile } from './tensor-file.ts';

type Extreme = number | bigint;

export interface TensorSummary extends TensorEntry {
  name: string;
  bytes: number;
  /** The range of the finite values; null where there are none, and for complex values. */
  min: Extreme | null;
  max: Extreme | null;
  nan: number;
  infinite: number;
  /** The narrow floats in which no value overflows and every infinity stays one. */
  fits: NarrowDType[];
  /** For a float tensor, when asked for: what each narrow float would lose. */
  rounding?: Record<NarrowDType, Losses>;
}

export interface InspectOptions {
  rounding?: boolean;
  onProgress?: OnProgress;
}

function addPiece(summary: TensorSummary, values: Tensor): void {
  const finite = countFinite(values);
  const nan = finite < values.size ? (values.isnan().sum() as number) : 0;
  const infinite = values.size - finite - nan;
  summary.nan += nan;
  summary.infinite += infinite;
  if (finite === 0 || values.dtype.startsWith('complex')) return;

  const finiteOrNaN = infinite > 0 ? where(values.isfinite(), values, Number.NaN) : values;
  const skipNaN = finite < values.size;
  const [low, high] = [finiteOrNaN.min({ skipNaN }), finiteOrNaN.max({ skipNaN })].map((value) =>
    typeof value === 'bigint' ? value : Number(value),
  );
  if (summary.min === null || low < summary.min) summary.min = low;
  if (summary.max === null || high > summary.max) summary.max = high;
}

function fitsIn({ dtype, min, max, infinite }: TensorSummary, narrow: NarrowDType): boolean {
  if (dtype.startsWith('complex')) return false;
  if (infinite > 0 && roundTo(Infinity, narrow) !== Infinity) return false;
  return roundingReport([Number(min), Number(max)], narrow).overflowed === 0;
}

async function summarize(
  name: string,
  entry: TensorEntry,
  pieces: AsyncIterable<Piece>,
  targets: NarrowDType[],
): Promise<TensorSummary> {
  const counts = { bytes: byteLength(entry), min: null, max: null, nan: 0, infinite: 0 };
  const summary: TensorSummary = { name, ...entry, ...counts, fits: [] };
  const rounding = Object.fromEntries(targets.map((dtype) => [dtype, mergeLosses([])]));
  for await (const { values } of pieces) {
    addPiece(summary, values);
    for (const dtype of targets) {
      rounding[dtype] = mergeLosses([rounding[dtype], measureLosses(values, dtype)]);
    }
  }
  summary.fits = narrowFloats().filter((narrow) => fitsIn(summary, narrow));
  if (targets.length > 0) summary.rounding = rounding as Record<NarrowDType, Losses>;
  return summary;
}

/** Streams a file, and gives each tensor's range and the narrow floats that can hold it. */
export async function inspectFile(
  file: TensorFile,
  options: InspectOptions = {},
): Promise<TensorSummary[]> {
  naming('inspectFile', () => checkOptions(options, ['rounding', 'onProgress']));
  const piecesOf = piecesWithProgress(file, options.onProgress);
  const summaries: TensorSummary[] = [];
  for (const [name, entry] of file.entries) {
    const targets = options.rounding && isFloat(entry.dtype) ? narrowFloats() : [];
    summaries.push(await summarize(name, entry, piecesOf(name), targets));
  }
  return summaries;
}
