import type { FileConversion, TensorConversion } from '../io/index.ts';
import { count, fileSize, rounded, shapeText } from './numbers.ts';
import { type Line, table } from './terminal.ts';

const headings = [
  'tensor',
  'shape',
  'from',
  'to',
  '>max error',
  '>max relative',
  '>rms error',
  '>flushed to zero',
  '>saved',
  '',
];

function remarks({ overflowed, infinite, nan, subnormal }: TensorConversion): string {
  return Object.entries({ saturated: overflowed, infinite, NaN: nan, subnormal })
    .flatMap(([what, amount]) => (amount ? [`${count(amount)} ${what}`] : []))
    .join(', ');
}

function row(tensor: TensorConversion): string[] {
  const { name, shape, from, to, action, flushedToZero } = tensor;
  if (action !== 'converted') return [name, shapeText(shape), from, `(${action})`];
  const errors = [tensor.maxAbsError, tensor.maxRelError, tensor.rmsError];
  return [
    name,
    shapeText(shape),
    from,
    to,
    ...errors.map((error = 0) => rounded(error, 3)),
    flushedToZero ? `! ${count(flushedToZero)}` : '0',
    fileSize(tensor.savedBytes),
    remarks(tensor),
  ];
}

function alerts(tensors: TensorConversion[]): Line[] {
  const alert = (field: 'flushedToZero' | 'overflowed', what: string) => {
    const amounts = tensors.map((tensor) => tensor[field] ?? 0).filter((amount) => amount > 0);
    if (amounts.length === 0) return [];
    const total = amounts.reduce((a, b) => a + b);
    return [{ alert: `! ${count(total, 'value')} ${what} in ${count(amounts.length, 'tensor')}` }];
  };
  return [...alert('flushedToZero', 'flushed to zero'), ...alert('overflowed', 'saturated')];
}

export function conversionLines(conversion: FileConversion, output: string): Line[] {
  const { tensors, inputBytes, outputBytes, savedBytes } = conversion;
  const [heading, ...rows] = table(headings, tensors.map(row));
  const change = `${count(Math.abs(savedBytes), 'byte')} ${savedBytes < 0 ? 'added' : 'saved'}`;
  return [
    heading,
    ...rows.map((line, index) => (tensors[index].flushedToZero ? { alert: line } : line)),
    '',
    ...alerts(tensors),
    `Wrote ${output}: ${fileSize(inputBytes)} -> ${fileSize(outputBytes)}, ${change}`,
  ];
}
