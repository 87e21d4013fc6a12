// Each native loop is written out on its own, since an engine slows a loop that it shares between
// operations or array types. Both sides write into arrays that already exist.
import { add, decode, encode, exp, expr, max, mul, sum, tensor } from 'demifloat';
import { normal, seededRandom } from '../common/random.ts';

export type Answer = number | ArrayLike<number>;

export interface Heat {
  name: string;
  ours: () => Answer;
  /** Ways to do it natively, of which the fastest counts. */
  native: (() => Answer)[];
}

// biome-ignore-start lint/style/noNonNullAssertion: a check for undefined would slow the rival
export function createHeats(length: number): Heat[] {
  const random = seededRandom(1_234_567);
  const singles = Float32Array.from({ length }, () => normal(random));
  const a = new Float16Array(singles);
  const b = a.toReversed();
  const halves = new Float16Array(length);
  const decoded = new Float32Array(length);
  const [x, y] = [tensor(a), tensor(b)];
  const out = tensor(new Float16Array(length));
  const ourHalves = out.data as Float16Array;
  const ourDecoded = new Float32Array(length);

  /** A side's work, followed by handing over the array that it filled. */
  const into = (result: Answer, work: () => unknown) => () => {
    work();
    return result;
  };

  return [
    {
      name: 'float32 to float16',
      ours: into(ourHalves, () => encode(singles, 'float16', { out: out.bits })),
      native: [
        into(halves, () => halves.set(singles)),
        into(halves, () => {
          for (let i = 0; i < length; i++) halves[i] = singles[i]!;
        }),
      ],
    },
    {
      name: 'float16 to float32',
      ours: into(ourDecoded, () => decode(x.bits, 'float16', { out: ourDecoded })),
      native: [
        into(decoded, () => decoded.set(a)),
        into(decoded, () => {
          for (let i = 0; i < length; i++) decoded[i] = a[i]!;
        }),
      ],
    },
    {
      name: 'a + b',
      ours: into(ourHalves, () => add(x, y, { out })),
      native: [
        into(halves, () => {
          for (let i = 0; i < length; i++) halves[i] = a[i]! + b[i]!;
        }),
      ],
    },
    {
      name: 'a * b',
      ours: into(ourHalves, () => mul(x, y, { out })),
      native: [
        into(halves, () => {
          for (let i = 0; i < length; i++) halves[i] = a[i]! * b[i]!;
        }),
      ],
    },
    {
      name: '(a + b) * 0.5',
      ours: into(ourHalves, () => expr({ out })`(${x} + ${y}) * 0.5`),
      native: [
        into(halves, () => {
          for (let i = 0; i < length; i++) halves[i] = (a[i]! + b[i]!) * 0.5;
        }),
      ],
    },
    {
      name: 'exp(a)',
      ours: into(ourHalves, () => exp(x, { out })),
      native: [
        into(halves, () => {
          for (let i = 0; i < length; i++) halves[i] = Math.exp(a[i]!);
        }),
      ],
    },
    {
      name: 'sum(a)',
      ours: () => sum(x) as number,
      native: [
        () => {
          let total = 0;
          for (let i = 0; i < length; i++) total += a[i]!;
          return total;
        },
      ],
    },
    {
      name: 'max(a)',
      ours: () => max(x) as number,
      native: [
        () => {
          let largest = -Infinity;
          for (let i = 0; i < length; i++) if (a[i]! > largest) largest = a[i]!;
          return largest;
        },
      ],
    },
  ];
}
// biome-ignore-end lint/style/noNonNullAssertion: the loops end here
