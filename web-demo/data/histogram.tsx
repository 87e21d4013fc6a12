import * as Plot from '@observablehq/plot';
import { finfo } from 'demifloat';
import { Chart, magnitudeAxis } from '../common/chart.tsx';
import { colorOf, formats } from '../common/formats.ts';
import { showRounded } from '../common/show.ts';

const ranges = formats.map((format, row) => {
  const { smallestSubnormal, smallestNormal, max } = finfo(format);
  const [subnormal, normal, top] = [smallestSubnormal, smallestNormal, max].map(Math.log2);
  return { format, row, subnormal, normal, top };
});

type Range = (typeof ranges)[number];

/** The height of a format's row under the bars, where the tallest bar is 1. */
const rowHeight = 0.21;

export function Histogram({ binades }: { binades: Map<number, number> }) {
  if (binades.size === 0) return <p class="note">There is no finite value other than zero.</p>;
  const smallest = Math.min(...binades.keys());
  const largest = Math.max(...binades.keys()) + 1;
  const tallest = Math.max(...binades.values());
  const [low, high] = [Math.min(smallest, -24) - 3, Math.max(largest, 16) + 3];
  const under = (share: number) => (range: Range) => -rowHeight * (range.row + share);
  const band = { y1: under(0.78), y2: under(1), fill: ({ format }: Range) => colorOf(format) };

  return (
    <Chart
      label={`Histogram of magnitudes, which lie between ${showRounded(2 ** smallest)} and ${showRounded(2 ** largest)}`}
      draw={(width) => ({
        height: 300,
        marginLeft: 12,
        marginRight: 12,
        marginTop: 4,
        x: magnitudeAxis(low, high, width),
        y: { axis: null, domain: [-rowHeight * 4.3, 1] },
        marks: [
          Plot.rect([0], { x1: smallest, x2: largest, fill: 'var(--ink)', fillOpacity: 0.05 }),
          Plot.rectY([...binades], {
            x1: ([exponent]) => exponent + 0.06,
            x2: ([exponent]) => exponent + 0.94,
            // One value in a million may be the one that overflows, so it must stay visible.
            y: ([, count]) => Math.max(count / tallest, 0.02),
            fill: 'var(--muted)',
          }),
          Plot.ruleY([0], { stroke: 'var(--edge)' }),
          Plot.rect(ranges, { ...band, x1: 'subnormal', x2: 'normal', fillOpacity: 0.35 }),
          Plot.rect(ranges, { ...band, x1: 'normal', x2: 'top' }),
          Plot.text(ranges, {
            x: 'subnormal',
            y: under(0.5),
            text: 'format',
            fill: band.fill,
            textAnchor: 'start',
            fontWeight: 600,
          }),
        ],
      })}
    />
  );
}
