import { type DType, expr, type FloatDType, finfo, itemSize, type Tensor, zeros } from 'demifloat';
import { checkOptions } from './arguments.ts';
import { naming, quote } from './errors.ts';
import { fileWriter } from './file-writer.ts';
import { isFloat } from './floats.ts';
import type { FileFormat } from './formats.ts';
import { type Losses, measureLosses, mergeLosses } from './losses.ts';
import { type Piece, runsOf } from './pieces.ts';
import type { ByteSink } from './sink.ts';
import { byteLength } from './stored.ts';
import { type OnProgress, piecesWithProgress, type TensorFile } from './tensor-file.ts';

export interface ConvertOptions {
  /** The output's format; by default the input's. */
  format?: FileFormat;
  /** Clamps what would overflow, instead of refusing it. */
  saturate?: boolean;
  /** Picks float tensors to leave as they are. */
  keep?: (name: string) => boolean;
  onProgress?: OnProgress;
}

/** The losses are there for a converted tensor. */
export interface TensorConversion extends Partial<Losses> {
  name: string;
  shape: readonly number[];
  from: DType;
  to: DType;
  /** A copied tensor is no float, or has the wanted dtype already. */
  action: 'converted' | 'kept' | 'copied';
  savedBytes: number;
}

export interface FileConversion {
  inputBytes: number;
  outputBytes: number;
  savedBytes: number;
  /** The names of the metadata that the output's format has no place for. */
  droppedMetadata: string[];
  tensors: TensorConversion[];
}

function plan(file: TensorFile, target: DType, keep: ConvertOptions['keep']): TensorConversion[] {
  return Array.from(file.entries, ([name, { dtype: from, shape }]) => {
    const converts = isFloat(from) && from !== target;
    const action = !converts ? 'copied' : keep?.(name) ? 'kept' : 'converted';
    const to = action === 'converted' ? target : from;
    const savedBytes = byteLength({ dtype: from, shape }) - byteLength({ dtype: to, shape });
    return { name, shape, from, to, action, savedBytes };
  });
}

function overflowError(name: string, values: Tensor, converted: Tensor<FloatDType>): RangeError {
  const index = expr`isfinite(${values}) & ~isfinite(${converted})`.argmax() as number;
  const value = values.get(index) as number;
  const shown = values.dtype === 'float64' ? value : Number(value.toPrecision(7));
  const message =
    `tensor ${quote(name)} holds ${shown}, which would become ${converted.get(index)} ` +
    `in ${converted.dtype}, whose largest value is ${finfo(converted.dtype).max}`;
  return Object.assign(new RangeError(message), { code: 'OVERFLOW', tensor: name, value });
}

function writePiece({ values, starts }: Piece, sink: ByteSink): void {
  for (const run of runsOf(values.bytes, starts, itemSize(values.dtype))) sink.write(...run);
}

async function convertTensor(
  name: string,
  to: FloatDType,
  pieces: AsyncIterable<Piece>,
  saturate: boolean,
  sink: ByteSink,
): Promise<Losses> {
  let losses = mergeLosses([]);
  let out: Tensor<FloatDType> | undefined;
  for await (const { values, starts } of pieces) {
    if (out?.size !== values.size) out = zeros([values.size], to);
    values.astype(to, { out, saturate });
    losses = mergeLosses([losses, measureLosses(values, to, { saturate })], { saturate });
    if (losses.overflowed > 0 && !saturate) throw overflowError(name, values, out);
    writePiece({ values: out, starts }, sink);
  }
  return losses;
}

/**
 * Streams a file into `sink` with its float tensors changed to `dtype`, and reports what that lost.
 * A finite value that would not stay finite is a `RangeError` with the `code` 'OVERFLOW'.
 */
export async function convertFile(
  file: TensorFile,
  dtype: FloatDType,
  sink: ByteSink,
  options: ConvertOptions = {},
): Promise<FileConversion> {
  naming('convertFile', () => {
    checkOptions(options, ['format', 'saturate', 'keep', 'onProgress']);
    itemSize(dtype);
    if (!isFloat(dtype)) throw new TypeError(`got ${dtype}; pass a float dtype`);
  });
  const { format = file.format, saturate = false, keep, onProgress } = options;
  const tensors = plan(file, dtype, keep);
  const entries = new Map(tensors.map(({ name, to, shape }) => [name, { dtype: to, shape }]));
  const writer = fileWriter(format, { ...file, entries }, sink);
  const piecesOf = piecesWithProgress(file, onProgress);

  for (const tensor of tensors) {
    const [pieces, tensorSink] = [piecesOf(tensor.name), writer.begin(tensor.name)];
    if (tensor.action === 'converted') {
      Object.assign(tensor, await convertTensor(tensor.name, dtype, pieces, saturate, tensorSink));
    } else {
      for await (const piece of pieces) writePiece(piece, tensorSink);
    }
  }
  const outputBytes = writer.finish();
  return {
    inputBytes: file.size,
    outputBytes,
    savedBytes: file.size - outputBytes,
    droppedMetadata: format === 'safetensors' ? [] : Object.keys(file.metadata),
    tensors,
  };
}
