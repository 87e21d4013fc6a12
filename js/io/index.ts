// demifloat/io: .npy, .npz and .safetensors files, in Node and in browsers.
export {
  type ConvertOptions,
  convertFile,
  type FileConversion,
  type TensorConversion,
} from './convert.ts';
export { type FileFormat, fileFormat } from './formats.ts';
export { type InspectOptions, inspectFile, type TensorSummary } from './inspect.ts';
export { type Losses, measureLosses, mergeLosses } from './losses.ts';
export { readNpy, writeNpy } from './npy.ts';
export { readNpz, writeNpz } from './npz.ts';
export type { Piece } from './pieces.ts';
export type { BlobLike, ByteSource } from './reading.ts';
export {
  openSafetensors,
  readSafetensors,
  type SafetensorsFile,
  writeSafetensors,
} from './safetensors.ts';
export type { Metadata } from './safetensors-header.ts';
export { BlobSink, type ByteSink } from './sink.ts';
export type { TensorEntry } from './stored.ts';
export { type OnProgress, openTensorFile, type TensorFile } from './tensor-file.ts';
