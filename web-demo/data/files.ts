// These run in the worker.
import { type DType, type NarrowDType, zeros } from 'demifloat';
import { BlobSink, convertFile, type FileFormat, openTensorFile } from 'demifloat/io';
import { kindOf } from '../common/formats.ts';
import type { OnProgress } from '../common/job.ts';
import { mergeSurveys, type Survey, survey } from './survey.ts';

export interface Source {
  file: File;
  /** The dtype of .npy elements that the file itself does not name. */
  opaque?: NarrowDType;
}

export interface TensorSurvey {
  name: string;
  dtype: DType;
  shape: readonly number[];
  /** Only float tensors are converted, so only they are surveyed. */
  survey?: Survey;
}

export type FileSurvey =
  { needsDtype: true } | { needsDtype: false; tensors: TensorSurvey[]; total: Survey };

const sizeOf = (shape: readonly number[]) => shape.reduce((size, length) => size * length, 1);

async function surveyTensors({ file, opaque }: Source, onProgress: OnProgress) {
  const opened = await openTensorFile(file, { dtype: opaque });
  const tensors: TensorSurvey[] = [...opened.entries].map(([name, { dtype, shape }]) => ({
    name,
    dtype,
    shape,
  }));
  const floats = tensors.filter(({ dtype }) => kindOf(dtype) === 'float');
  const count = floats.reduce((sum, { shape }) => sum + sizeOf(shape), 0);
  const nothing = survey(zeros([0]));
  let total = nothing;
  for (const tensor of floats) {
    tensor.survey = nothing;
    for await (const { values } of opened.pieces(tensor.name)) {
      const piece = survey(values);
      tensor.survey = mergeSurveys(tensor.survey, piece);
      total = mergeSurveys(total, piece);
      onProgress({ fraction: total.count / (count || 1), label: `Reading ${tensor.name}` });
    }
  }
  return { tensors, total };
}

export async function surveyFile(source: Source, onProgress: OnProgress): Promise<FileSurvey> {
  try {
    return { needsDtype: false, ...(await surveyTensors(source, onProgress)) };
  } catch (error) {
    if ((error as { code?: string }).code === 'OPAQUE_ELEMENTS') return { needsDtype: true };
    throw error;
  }
}

export async function convert(
  { file, opaque }: Source,
  to: NarrowDType,
  options: { saturate: boolean; container?: FileFormat },
  onProgress: OnProgress,
): Promise<File> {
  const opened = await openTensorFile(file, { dtype: opaque });
  const format = options.container ?? opened.format;
  const sink = new BlobSink();
  await convertFile(opened, to, sink, {
    format,
    saturate: options.saturate,
    onProgress: (done, total) =>
      onProgress({ fraction: done / (total || 1), label: `Converting to ${to}` }),
  });
  return new File([sink.toBlob()], `${file.name.replace(/\.[^.]*$/, '')}.${to}.${format}`);
}
