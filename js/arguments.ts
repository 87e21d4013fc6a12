// Checks on the kinds of arguments that are not arrays.
import { show, wrongKind } from './errors.ts';

const noOptions = Object.freeze({});

/** The options, once they are known to be a plain object with no name outside `names`. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options | undefined,
  names: readonly (keyof Options & string)[],
): Partial<Options> {
  if (options === undefined) return noOptions;
  if (
    options === null ||
    (options.constructor !== Object &&
      Object.prototype.toString.call(options) !== '[object Object]')
  ) {
    throw wrongKind(caller, `options such as {${names.join(', ')}}`, options);
  }
  for (const key in options) {
    let known = 0;
    while (known < names.length && names[known] !== key) known++;
    if (known === names.length) {
      throw new TypeError(`${caller}: ${show(key)} is not an option; it takes ${names.join(', ')}`);
    }
  }
  return options;
}

export function checkFlag(
  caller: string,
  name: string,
  value: unknown,
  otherwise = false,
): boolean {
  if (value === undefined) return otherwise;
  if (typeof value !== 'boolean') throw wrongKind(caller, `true or false for \`${name}\``, value);
  return value;
}

export function checkInteger(caller: string, name: string, value: unknown): number {
  if (typeof value !== 'number') throw wrongKind(caller, `an integer for ${name}`, value);
  if (!Number.isSafeInteger(value)) {
    throw new RangeError(`${caller}: expected a safe integer for ${name}, but got ${value}`);
  }
  return value;
}

/** A copy, so that no getter of the caller's runs while a call is being written. */
export function checkIntegers(caller: string, name: string, list: unknown): number[] {
  if (!Array.isArray(list)) throw wrongKind(caller, `an array of integers for ${name}`, list);
  const integers: number[] = [];
  for (let i = 0; i < list.length; i++) integers.push(checkInteger(caller, name, list[i]));
  return integers;
}
