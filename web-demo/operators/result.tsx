import type { Scalar, Tensor } from 'demifloat';
import { useEffect, useState } from 'preact/hooks';
import { Scroller } from '../common/controls.tsx';
import { showShape, showValue } from '../common/show.ts';

const mostCells = 400;

function Values({ result }: { result: Tensor }) {
  if (result.ndim > 2 || result.size === 0 || result.size > mostCells) {
    return <pre>{result.toString()}</pre>;
  }
  const rows = result.reshape([-1, result.shape.at(-1) ?? 1]).toArray() as Scalar[][];
  const look = (value: Scalar) =>
    typeof value === 'number' && !Number.isFinite(value) ? 'bad' : '';
  return (
    <table class="matrix">
      <tbody>
        {rows.map((row, rowIndex) => (
          <tr key={rowIndex}>
            {row.map((value, index) => (
              <td key={index} class={look(value)}>
                {showValue(value)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Result({ result }: { result: Tensor }) {
  return (
    <section class="card" aria-label="Result">
      <header>
        <h2>Result</h2>
        <p class="aside" aria-live="polite">
          dtype <code>{result.dtype}</code> shape <code>{showShape(result.shape)}</code>
        </p>
      </header>
      <Scroller label="Values">
        <Values result={result} />
      </Scroller>
    </section>
  );
}

export function Snippet({ code }: { code: string }) {
  const [caption, setCaption] = useState('Copy');
  useEffect(() => setCaption('Copy'), [code]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      setCaption('Copied');
    } catch {
      setCaption('Not allowed: select the text');
    }
  }

  return (
    <section class="card snippet">
      <header>
        <h2>The same in JavaScript</h2>
        <button type="button" class="button" aria-live="polite" onClick={copy}>
          {caption}
        </button>
      </header>
      <pre>{code}</pre>
    </section>
  );
}
