// A sunset over a lake, in linear light: about 30,000 in the sun and 0.0001 in the nearest hills.

export const width = 800;
export const height = 480;

type Rgb = [number, number, number];

const horizon = 0.6;
const sun = { x: 1.02, y: 0.375, radius: 0.034 };

/** From far to near: how high a ridge stands, how jagged it is, and how much light it returns. */
const ridges = [
  { rise: 0.17, scale: 3.1, light: 0.3 },
  { rise: 0.125, scale: 4.3, light: 0.08 },
  { rise: 0.075, scale: 5.9, light: 0.016 },
];

const mix = (a: Rgb, b: Rgb, t: number): Rgb => [
  a[0] + (b[0] - a[0]) * t,
  a[1] + (b[1] - a[1]) * t,
  a[2] + (b[2] - a[2]) * t,
];
const scaled = ([r, g, b]: Rgb, factor: number): Rgb => [r * factor, g * factor, b * factor];

/** A rough curve within about ±1, from sines whose periods never line up. */
function rough(x: number): number {
  let sum = 0;
  for (let octave = 0, pitch = 1; octave < 6; octave++, pitch *= 2.13) {
    sum += Math.sin(x * pitch + octave * 2.4) / pitch;
  }
  return sum / 1.6;
}

function haze(x: number, y: number): Rgb {
  const distance = Math.hypot(x - sun.x, y - sun.y) / sun.radius;
  const low = (y / horizon) ** 2.4;
  const [r, g, b] = mix([0.035, 0.075, 0.26], [1.9, 0.55, 0.2], low);
  const glow = 1.1 / (1 + (distance / 5) ** 2) + 14 / (1 + distance ** 3);
  return [r + glow, g + 0.48 * glow, b + 0.16 * glow];
}

function landscape(x: number, y: number, crests: number[]): Rgb {
  const nearest = crests.findLastIndex((crest) => y > crest);
  const ridge = ridges[nearest];
  if (ridge) {
    const mist = 0.5 + 9 * (y - (crests[nearest] as number));
    return scaled(mix(haze(x, 0.5), [0.5, 0.45, 1.2], 0.5), ridge.light * mist);
  }
  const fromCentre = Math.hypot(x - sun.x, y - sun.y) / sun.radius;
  if (fromCentre > 1) return haze(x, y);
  return scaled([30000, 19000, 7000], 0.03 + 0.97 * (1 - fromCentre ** 2));
}

function lake(x: number, y: number, crests: number[]): Rgb {
  const depth = y - horizon;
  const wave = Math.sin(9 / (depth + 0.045) + 1.7 * Math.sin(x * 13 + 70 * depth));
  const mirrored = Math.max(horizon - depth * (1 + 0.13 * wave), 0);
  const [r, g, b] = landscape(x + 0.07 * depth * wave, mirrored, crests);
  return [Math.min(0.3 * r, 900), Math.min(0.34 * g, 500), Math.min(0.45 * b, 200)];
}

function shore(x: number, below: number): Rgb {
  const folds = 1.15 + Math.sin(70 * below + 3 * Math.sin(9 * x));
  return scaled([0.55, 1, 0.5], 0.0001 + 0.003 * folds * Math.exp(-14 * below));
}

/** Red, green, blue and alpha for each pixel, row by row from the top. */
export function paintScene(): Float32Array {
  const pixels = new Float32Array(width * height * 4).fill(1);
  for (let column = 0; column < width; column++) {
    const x = column / height;
    const valley = 0.55 + 1.1 * Math.min(Math.abs(x - sun.x), 0.7);
    const crests = ridges.map(
      ({ rise, scale }) => horizon - rise * valley * (1 + 0.4 * rough(x * scale + scale ** 2)),
    );
    const bank = 0.74 + 0.3 * x ** 2 + 0.025 * rough(7 * x);
    for (let row = 0; row < height; row++) {
      const y = row / height;
      const paint = y < horizon ? landscape : lake;
      pixels.set(y > bank ? shore(x, y - bank) : paint(x, y, crests), 4 * (row * width + column));
    }
  }
  return pixels;
}
