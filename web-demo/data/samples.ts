import { normal, seededRandom } from '../common/random.ts';

const length = 2000;

function sample(draw: (random: () => number) => number, digits: number): string {
  const random = seededRandom(20_240_229);
  return Array.from({ length }, () => Number(draw(random).toPrecision(digits))).join(', ');
}

export const samples = {
  'Model weights': sample((random) => 0.04 * normal(random), 5),
  Gradients: sample((random) => normal(random) * 10 ** (1.2 * normal(random) - 5), 4),
  'House prices': sample((random) => 10 ** (5.3 + 0.35 * normal(random)), 4),
  Temperatures: sample((random) => 14 + 8 * normal(random), 3),
};

export const sampleNames = Object.keys(samples) as (keyof typeof samples)[];
