import './picture.css';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { boundedInput, choice, setInputs } from '../common/address.ts';
import { onArrows } from '../common/arrows.ts';
import { attempt } from '../common/attempt.ts';
import { Facts, FormatCard, Presets, Problem, Select } from '../common/controls.tsx';
import { formats } from '../common/formats.ts';
import { showBytes, showCount, showPercent, showRounded } from '../common/show.ts';
import { createGallery, type Gallery } from './gallery.ts';
import { errorColors, errorDecades, type Renderer } from './renderer.ts';
import { height, width } from './scene.ts';

const stops = { min: -16, max: 12 };
const exposures: Record<string, number> = { Sun: -13, Sky: 0, Shadows: 9 };
const arrowStep = 8;
const comparisons = ['nothing', ...formats.filter((format) => format !== 'float16')] as const;

interface CanvasProps {
  renderer: Renderer;
  texture: WebGLTexture;
  label: string;
  exposure?: number;
}

function Canvas({ renderer, texture, label, exposure }: CanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => renderer.draw(texture, canvas.current as HTMLCanvasElement, exposure),
    [renderer, texture, exposure],
  );
  return <canvas ref={canvas} width={width} height={height} role="img" aria-label={label} />;
}

function PixelTable({ gallery, x, y }: { gallery: Gallery; x: number; y: number }) {
  const start = 4 * (y * width + x);
  const stored = gallery.renderer.readBack(gallery.versions.float16.picture, x, y);
  return (
    <table class="ruled">
      <caption>
        Pixel {x}, {y}
      </caption>
      <thead>
        <tr>
          <th>Channel</th>
          <th>float32</th>
          <th>GPU float16</th>
        </tr>
      </thead>
      <tbody>
        {['Red', 'Green', 'Blue'].map((name, channel) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{showRounded(gallery.scene[start + channel] as number, 7)}</td>
            <td>{showRounded(stored[channel] as number, 7)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Stage({ gallery, exposure }: { gallery: Gallery; exposure: number }) {
  const x = Math.floor(boundedInput('x', 0, width - 1) ?? 250);
  const y = Math.floor(boundedInput('y', 0, height - 1) ?? 120);
  const rival = choice('beside', comparisons) ?? 'float8_e5m2';
  const moveTo = (left: number, top: number) =>
    setInputs({ x: String(Math.floor(left)), y: String(Math.floor(top)) });
  const expose = (ev: number | string | undefined) => setInputs({ ev: String(ev) });

  function pick(event: MouseEvent) {
    const isFromKeyboard = event.detail === 0;
    if (isFromKeyboard) return;
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const scale = width / box.width;
    moveTo((event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
  }

  return (
    <div class="split">
      <button
        type="button"
        class="stage"
        aria-describedby="read-back"
        onClick={pick}
        onKeyDown={onArrows((right, down) => moveTo(x + right * arrowStep, y + down * arrowStep))}
      >
        <Canvas
          renderer={gallery.renderer}
          texture={gallery.versions.float16.picture}
          label="A sunset over a lake, from the half-float texture"
          exposure={exposure}
        />
        <span class="tag">float16</span>
        {rival !== 'nothing' && (
          <span class="rival">
            <Canvas
              renderer={gallery.renderer}
              texture={gallery.versions[rival].picture}
              label={`Its right half in ${rival}`}
              exposure={exposure}
            />
            <span class="tag">{rival}</span>
          </span>
        )}
        <i style={{ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }} />
      </button>
      <div class="card exposure">
        <label class="field">
          <span>
            Exposure <b>{exposure > 0 ? `+${exposure}` : exposure} stops</b>
          </span>
          <input
            type="range"
            {...stops}
            step={0.5}
            value={exposure}
            onInput={(event) => expose(event.currentTarget.value)}
          />
        </label>
        <Presets
          label="Expose for"
          options={Object.keys(exposures)}
          value={Object.keys(exposures).find((name) => exposures[name] === exposure)}
          onChange={(name) => expose(exposures[name])}
        />
        <Select
          label="Compare with"
          options={comparisons}
          value={rival}
          onChange={(beside) => setInputs({ beside })}
        />
        <PixelTable gallery={gallery} x={x} y={y} />
        <p class="note" id="read-back">
          Click the picture, or use the arrow keys on it, to read a pixel back from the texture.
        </p>
      </div>
    </div>
  );
}

function ErrorLegend() {
  const background = `linear-gradient(to right, ${errorColors.map((rgb) => `rgb(${rgb})`)})`;
  return (
    <div class="error-legend note">
      <p>The lower pictures map each pixel’s relative error. Values too large are clamped.</p>
      <p>
        {showPercent(10 ** errorDecades.low)} <i style={{ background }} />{' '}
        {showPercent(10 ** errorDecades.high)}
      </p>
    </div>
  );
}

export function PictureView() {
  const { value: gallery, error } = useMemo(() => attempt(createGallery), []);
  useEffect(() => () => gallery?.renderer.dispose(), [gallery]);
  const exposure = boundedInput('ev', stops.min, stops.max) ?? 0;
  if (error) return <Problem>{error.message}</Problem>;

  const { renderer } = gallery;
  return (
    <>
      <Stage gallery={gallery} exposure={exposure} />
      <div class="four-up versions">
        {formats.map((format) => {
          const { picture, errorMap, bytes, report } = gallery.versions[format];
          const label = `The scene in ${format}`;
          return (
            <FormatCard key={format} format={format} aside={showBytes(bytes)}>
              <Canvas renderer={renderer} texture={picture} label={label} exposure={exposure} />
              <Canvas renderer={renderer} texture={errorMap} label={`Error map of ${format}`} />
              <Facts
                facts={{
                  'Largest error': showPercent(report.maxRelError),
                  Clamped: showCount(report.overflowed),
                  'Flushed to zero': showCount(report.flushedToZero),
                }}
              />
            </FormatCard>
          );
        })}
      </div>
      <ErrorLegend />
    </>
  );
}
