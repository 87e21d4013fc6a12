import * as Plot from '@observablehq/plot';
import { explain, finfo, type NarrowDType } from 'demifloat';
import { choice, setInputs } from '../common/address.ts';
import { Chart, magnitudeAxis } from '../common/chart.tsx';
import { Scroller, Segmented } from '../common/controls.tsx';
import { colorOf, formats, tint } from '../common/formats.ts';
import { showRounded } from '../common/show.ts';

/** The stretch of base-2 exponents that each zoom shows. */
const zooms = { near: [-28, 20], all: [-140, 135] } as const;

/** Significant bits in each binade, as [exponent, bits], dropping to none at both ends. */
function staircase(format: NarrowDType): [number, number][] {
  const { smallestSubnormal, max } = finfo(format);
  const steps: [number, number][] = [[Math.log2(smallestSubnormal), 0]];
  for (let value = smallestSubnormal; value <= max; value *= 2) {
    steps.push([Math.log2(value), Math.log2(value / explain(value, format).ulp) + 1]);
  }
  return [...steps, [Math.log2(max), 0]];
}

const staircases = formats.map((format) => ({ format, steps: staircase(format) }));

function formatMarks(low: number, high: number) {
  return staircases.flatMap(({ format, steps }) => {
    const color = colorOf(format);
    const shown = steps.filter(([exponent]) => exponent >= low && exponent <= high);
    return [
      Plot.areaY(shown, { x: '0', y: '1', curve: 'step-after', fill: color, fillOpacity: 0.07 }),
      Plot.line(shown, { curve: 'step-after', stroke: color, strokeWidth: 2 }),
    ];
  });
}

const formatLabels = () =>
  Plot.text(formats, {
    x: 1,
    y: (format) => finfo(format).mantissaBits + 1,
    text: (format) => format,
    fill: colorOf,
    stroke: 'var(--surface)',
    fontWeight: 600,
    dy: -10,
  });

function Limits() {
  return (
    <Scroller label="Limits of each format">
      <table class="ruled">
        <thead>
          <tr>
            {['Format', 'Smallest', 'Smallest normal', 'Largest', 'Spacing at 1'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {formats.map((format) => (
            <tr key={format} style={tint(format)}>
              <th scope="row" class="swatched">
                {format}
              </th>
              {(['smallestSubnormal', 'smallestNormal', 'max', 'eps'] as const).map((limit) => (
                <td key={limit}>{showRounded(finfo(format)[limit], 5)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function PrecisionPlot({ number }: { number: number }) {
  const options = ['near', 'all'] as const;
  const zoom = choice('zoom', options) ?? 'near';
  const [low, high] = zooms[zoom];
  const marker = [Math.log2(Math.abs(number))].filter((place) => place >= low && place <= high);

  return (
    <section class="card">
      <header>
        <div>
          <h2>Precision across the range</h2>
          <p>Significant bits at each magnitude. The stairs are the subnormal numbers.</p>
        </div>
        <Segmented
          label="Magnitudes"
          options={options}
          caption={(option) => (option === 'near' ? 'Near 1' : 'All')}
          value={zoom}
          onChange={(chosen) => setInputs({ zoom: chosen })}
        />
      </header>
      <Chart
        label="Significant bits against magnitude for each format. The table below has the limits."
        draw={(width) => ({
          height: 340,
          marginLeft: 28,
          marginTop: 24,
          x: magnitudeAxis(low, high, width),
          y: { domain: [0, 12], label: null, tickSize: 0, ticks: 6 },
          marks: [
            formatMarks(low, high),
            Plot.ruleX(marker, { strokeDasharray: '3 3' }),
            Plot.textX(marker, { frameAnchor: 'top', dy: -16, text: () => 'your number' }),
            formatLabels(),
          ],
        })}
      />
      <Limits />
    </section>
  );
}
