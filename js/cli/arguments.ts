import { type ParseArgsConfig, parseArgs } from 'node:util';
import { type DType, dtypes } from 'demifloat';

/** A mistake in the command line itself. */
export class UsageError extends Error {}

const shortNames = new Map<string, DType>([
  ['half', 'float16'],
  ['fp16', 'float16'],
  ['f16', 'float16'],
  ['bf16', 'bfloat16'],
  ['fp32', 'float32'],
  ['f32', 'float32'],
  ['fp64', 'float64'],
  ['f64', 'float64'],
  ['e4m3', 'float8_e4m3fn'],
  ['e5m2', 'float8_e5m2'],
]);

export function parseDType<Allowed extends DType>(
  option: string,
  text: string,
  allowed: readonly Allowed[],
): Allowed {
  const name = text.toLowerCase();
  const dtype = allowed.find((dtype) => dtype === (shortNames.get(name) ?? name));
  if (dtype) return dtype;
  throw new UsageError(`${option} got '${text}'; use one of ${allowed.join(', ')}`);
}

export function parseFrom(text: string | undefined): DType | undefined {
  return text === undefined ? undefined : parseDType('--from', text, dtypes);
}

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Known extends Options> = ReturnType<
  typeof parseArgs<{ options: Known; allowPositionals: true }>
>;

export function parseCommand<const Known extends Options>(
  args: string[],
  operands: string[],
  options: Known,
): Parsed<Known> {
  let parsed: Parsed<Known>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // The first sentence names the mistake; the rest is general advice over several lines.
    throw new UsageError((error as Error).message.replace(/\.\s.*/s, ''));
  }
  const { positionals } = parsed;
  if (positionals.length !== operands.length) {
    const got = positionals.map((operand) => `'${operand}'`).join(' ') || 'nothing';
    throw new UsageError(`expected ${operands.join(' and ')}, but got ${got}`);
  }
  return parsed;
}
