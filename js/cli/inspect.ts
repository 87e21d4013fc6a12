import { isFloat } from '../io/floats.ts';
import { inspectFile, type TensorSummary } from '../io/index.ts';
import { parseCommand, parseFrom } from './arguments.ts';
import { withInput } from './input.ts';
import { count, exact, fileSize, rounded, shapeText } from './numbers.ts';
import { showProgress } from './progress.ts';
import { print, printJson, table } from './terminal.ts';

const headings = ['tensor', 'dtype', 'shape', '>min', '>max', '>NaN', '>infinite', 'fits in'];
/** Metadata can hold whole images; --json gives all of it. */
const LONGEST_METADATA = 200;

function row({ name, dtype, shape, min, max, nan, infinite, fits }: TensorSummary): string[] {
  const range = [min, max].map((value) => {
    if (value === null) return '-';
    return isFloat(dtype) ? rounded(Number(value), 6) : exact(value);
  });
  const formats = fits.join(' ') || '-';
  return [name, dtype, shapeText(shape), ...range, count(nan), count(infinite), formats];
}

function metadataLine([name, value]: [string, string]): string {
  const shown = value.length > LONGEST_METADATA ? `${value.slice(0, LONGEST_METADATA)}…` : value;
  return `metadata ${name}: ${shown}`;
}

export async function inspect(args: string[]): Promise<void> {
  const { values: options, positionals } = parseCommand(args, ['FILE'], {
    from: { type: 'string' },
    json: { type: 'boolean' },
  });
  const [path] = positionals;
  const summary = await withInput(path, parseFrom(options.from), async (file) => ({
    file: path,
    format: file.format,
    bytes: file.size,
    metadata: file.metadata,
    tensors: await inspectFile(file, { onProgress: showProgress }),
  }));
  if (options.json) return printJson(summary);
  print([
    ...table(headings, summary.tensors.map(row)),
    '',
    ...Object.entries(summary.metadata).map(metadataLine),
    `${path}: ${count(summary.tensors.length, 'tensor')}, ${fileSize(summary.bytes)}`,
  ]);
}
