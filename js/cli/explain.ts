import {
  type Explanation,
  explain as explainNumber,
  finfo,
  fromBits,
  type NarrowDType,
} from 'demifloat';
import { narrowFloats } from '../io/floats.ts';
import { parseCommand, parseDType, UsageError } from './arguments.ts';
import { exact, rounded } from './numbers.ts';
import { print, printJson, table } from './terminal.ts';

type InFormat = Explanation & { dtype: NarrowDType };

const NEGATIVE = /^-(\.?\d|inf|nan)/i;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const BITS = /^0x([0-9a-f]+)$/i;

function parseNumber(typed: string): number {
  const text = typed.replaceAll('−', '-'); // the minus sign of typeset text
  if (DECIMAL.test(text)) return Number(text);
  if (/^[+-]?inf(inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  if (/^[+-]?nan$/i.test(text)) return Number.NaN;
  throw new UsageError(`'${typed}' is no number; write one like -1.5e-3, or bits like 0x3c00`);
}

/** The sign, exponent and mantissa, in binary. */
function fields(bits: number, dtype: NarrowDType): string[] {
  const { bits: width, exponentBits } = finfo(dtype);
  const binary = bits.toString(2).padStart(width, '0');
  return [binary[0], binary.slice(1, 1 + exponentBits), binary.slice(1 + exponentBits)];
}

function explainBits(hex: string, only: NarrowDType | undefined): InFormat[] {
  const bits = Number.parseInt(hex, 16);
  // Without --dtype, leading zeros tell that 16 bits are meant.
  const fitting = only
    ? [only].filter((dtype) => bits < 2 ** finfo(dtype).bits)
    : narrowFloats().filter((dtype) => 4 * hex.length <= finfo(dtype).bits);
  if (fitting.length === 0) {
    throw new UsageError(`0x${hex} has more bits than ${only ?? 'any narrow float'}`);
  }
  return fitting.map((dtype) => {
    // A NaN's own fields do not survive the trip through a number.
    const [sign, exponent, mantissa] = fields(bits, dtype).map((field) =>
      Number.parseInt(field, 2),
    );
    return {
      dtype,
      ...explainNumber(fromBits(bits, dtype), dtype),
      bits,
      sign,
      exponent,
      mantissa,
    };
  });
}

function row({ dtype, bits, kind, value, error, ulp, previous, next }: InFormat): string[] {
  const hex = `0x${bits.toString(16).padStart(finfo(dtype).bits / 4, '0')}`;
  const around = [error, ulp, previous, next].map((number) => rounded(number, 6));
  return [dtype, hex, fields(bits, dtype).join(' '), kind, exact(value), ...around];
}

export function explain(args: string[]): void {
  // A negative number would otherwise be taken for options.
  const unsigned = args.map((arg) => (NEGATIVE.test(arg) ? ` ${arg}` : arg));
  const { values: options, positionals } = parseCommand(unsigned, ['NUMBER or 0xBITS'], {
    dtype: { type: 'string' },
    json: { type: 'boolean' },
  });
  const text = positionals[0].trim();
  const only =
    options.dtype === undefined ? undefined : parseDType('--dtype', options.dtype, narrowFloats());
  const hex = text.match(BITS)?.[1];
  const explanations = hex
    ? explainBits(hex, only)
    : (only ? [only] : narrowFloats()).map((dtype) => ({
        dtype,
        ...explainNumber(parseNumber(text), dtype),
      }));
  if (options.json) printJson({ input: text, formats: explanations });
  else {
    const around = ['error', 'ulp', 'previous', 'next'];
    const headings = ['dtype', 'bits', 'sign exponent mantissa', 'kind', 'value', ...around];
    print(table(headings, explanations.map(row)));
  }
}
