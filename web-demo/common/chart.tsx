import { type PlotOptions, plot, type ScaleOptions } from '@observablehq/plot';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { showRounded } from './show.ts';

/** A plot as wide as its container. Screen readers get `label` instead of the marks. */
export function Chart({ label, draw }: { label: string; draw: (width: number) => PlotOptions }) {
  const container = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    observer.observe(container.current as Element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawing = plot({ width, style: 'font: inherit', ...draw(width) });
    drawing.ariaHidden = 'true';
    container.current?.replaceChildren(drawing);
  }, [width, draw]);

  return <div ref={container} class="chart" role="img" aria-label={label} />;
}

/** An axis of magnitudes whose positions are their base-2 logarithms, ticked at powers of ten. */
export function magnitudeAxis(low: number, high: number, width: number): ScaleOptions {
  const decade = Math.log2(10);
  const step = decade * Math.ceil((high - low) / decade / (width / 60));
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return {
    domain: [low, high],
    clamp: true,
    label: null,
    tickSize: 0,
    tickPadding: 8,
    grid: true,
    ticks: Array.from({ length }, (_, index) => (first + index) * step),
    tickFormat: (position: number) => {
      const power = Math.round(position / decade);
      return Math.abs(power) < 4 ? showRounded(10 ** power) : `1e${power}`;
    },
  };
}
