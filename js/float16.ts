import { Float16Array as Ponyfill } from '@petamoriken/float16';

/** The platform's `Float16Array` where the `lib` in use declares one, else the ponyfill's. */
export type Float16Array = typeof globalThis extends { Float16Array: { prototype: infer Native } }
  ? Native
  : Ponyfill;

type Float16ArrayConstructor = typeof globalThis extends { Float16Array: infer Native }
  ? Native
  : typeof Ponyfill;

/** The platform's `Float16Array`, or \@petamoriken/float16's where there is none. */
export const Float16Array: Float16ArrayConstructor =
  (globalThis as { Float16Array?: Float16ArrayConstructor }).Float16Array ?? Ponyfill;
