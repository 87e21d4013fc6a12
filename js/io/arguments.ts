import { type ArrayInput, type Bytes, fromBuffer, isTensor, type Tensor, tensor } from 'demifloat';
import { naming, quote } from './errors.ts';

export type Named<Value> = ReadonlyMap<string, Value> | Readonly<Record<string, Value>>;

/** The built-in class of a value, also for one from another realm. */
export function kindOf(value: unknown): string {
  return isTensor(value) ? 'Tensor' : Object.prototype.toString.call(value).slice(8, -1);
}

export function asBytes(bytes: Bytes): Uint8Array {
  return fromBuffer(bytes, 'uint8').bytes;
}

export function checkOptions(options: object, known: readonly string[]): void {
  if (kindOf(options) !== 'Object') {
    throw new TypeError(`got ${kindOf(options)} as options; pass {${known.join(', ')}}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`unknown option '${unknown}'; the options are {${known.join(', ')}}`);
  }
}

/** Text that a file can store, which rules out half a surrogate pair. */
export function checkText(text: unknown, role: string): void {
  if (typeof text !== 'string')
    throw new TypeError(`got ${kindOf(text)} as ${role}; pass a string`);
  if (/\p{Surrogate}/u.test(text)) {
    throw new RangeError(`${role} is not valid Unicode: ${quote(text)}`);
  }
}

export function namedEntries<Value>(named: Named<Value>, role: string): [string, Value][] {
  const kind = kindOf(named);
  if (kind !== 'Map' && kind !== 'Object') {
    throw new TypeError(`got ${kind} as ${role}; pass a Map or a plain object`);
  }
  const entries = kind === 'Map' ? [...(named as Map<string, Value>)] : Object.entries(named);
  for (const [name] of entries) checkText(name, `a name in ${role}`);
  return entries;
}

export function namedTensors(arrays: Named<ArrayInput>): Map<string, Tensor> {
  return new Map(
    namedEntries(arrays, 'the tensors').map(([name, array]) => [
      name,
      naming(`tensor ${quote(name)}`, () => tensor(array)),
    ]),
  );
}
