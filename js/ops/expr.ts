import { checkOptions } from '../arguments.ts';
import { type Prepared, prepare } from '../arrays/operand.ts';
import type { DType } from '../dtypes.ts';
import { wrongKind } from '../errors.ts';
import type { Tensor } from '../tensor.ts';
import type { DTypeOr, Operand, Out, OutOr } from '../types.ts';
import { type ElementwiseOptions, elementwiseOptions, evaluate } from './evaluate.ts';
import { parse, type Template } from './parse.ts';

/** A call site passes the same frozen array of strings every time. */
const templates = new WeakMap<readonly string[], Template>();

function templateOf(strings: readonly string[], valueCount: number): Template {
  const known = templates.get(strings);
  if (
    known === undefined &&
    !(Array.isArray(strings) && strings.every((s) => typeof s === 'string'))
  ) {
    throw wrongKind('expr', 'a template, or an array of strings', strings);
  }
  if (strings.length !== valueCount + 1) {
    throw new TypeError(
      `expr: ${strings.length} strings need ${strings.length - 1} values between them, but got ${valueCount}`,
    );
  }
  if (known !== undefined) return known;
  const template = parse(strings);
  if (Object.isFrozen(strings)) templates.set(strings, template);
  return template;
}

function run(strings: readonly string[], values: unknown[], options?: ElementwiseOptions): Out {
  const template = templateOf(strings, values.length);
  let { formula } = template;
  const operands: Prepared[] = [];
  for (let i = 0; i < values.length; i++) {
    // An array that appears twice is read once; its later place holds a scalar that nothing uses.
    const first = typeof values[i] === 'object' ? values.indexOf(values[i]) : i;
    operands.push(first === i ? prepare('expr', values[i]) : 0);
    if (first !== i) formula = formula.map((token) => (token === i ? first : token));
  }
  for (let i = 0; i < template.literals.length; i++) operands.push(template.literals[i]);
  return evaluate('expr', formula, operands, options);
}

type Tag<Result> = (strings: readonly string[], ...values: Operand[]) => Result;

/**
 * Infix operators on arrays, in one pass over the data: ``expr`${a} * ${x} + 1` ``. Narrow floats
 * stay in float32 between the steps and are rounded once, at the end.
 */
export function expr(strings: readonly string[], ...values: Operand[]): Tensor;
/** A tag that evaluates with these options: ``expr({out})`${a} * ${x} + 1` ``. */
export function expr<
  O extends Out | undefined = undefined,
  D extends DType | undefined = undefined,
>(options: ElementwiseOptions<O, D>): Tag<OutOr<O, DTypeOr<D, DType>>>;
export function expr(first: unknown, ...values: unknown[]): Out | Tag<Out> {
  if (Array.isArray(first)) return run(first, values);
  if (typeof first !== 'object' || values.length > 0) {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the message shows a template.
    throw wrongKind('expr', 'a template, as in expr`${a} + 1`, or options', first);
  }
  const options = checkOptions('expr', first as ElementwiseOptions, elementwiseOptions);
  return (strings, ...operands) => run(strings, operands, options);
}
