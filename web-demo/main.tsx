import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { BitsView } from './bits/view.tsx';
import { linkTo, useAddress, watchAddress } from './common/address.ts';
import { YourDataView } from './data/view.tsx';
import { OperatorsView } from './operators/view.tsx';
import { PictureView } from './picture/view.tsx';
import { PromotionView } from './promotion/view.tsx';
import { SpeedView } from './speed/view.tsx';

const views = [
  {
    id: 'bits',
    name: 'Bits',
    View: BitsView,
    title: 'What becomes of your number?',
    lead: 'Four small floating-point formats, each with its own bargain between range and precision. Type a number, or flip any bit.',
  },
  {
    id: 'promotion',
    name: 'Promotion',
    View: PromotionView,
    title: 'When two dtypes meet',
    lead: 'Which dtype a mixed operation gives, and which casts each mode allows. Choose a cell to see why.',
  },
  {
    id: 'operators',
    name: 'Operators',
    View: OperatorsView,
    title: 'Try an expression',
    lead: 'Edit the tensors, write a formula, and take the JavaScript with you.',
  },
  {
    id: 'data',
    name: 'Your data',
    View: YourDataView,
    title: 'Does your data survive?',
    lead: 'Paste numbers or drop a file to see what each format would lose. Nothing leaves your browser.',
  },
  {
    id: 'picture',
    name: 'Picture',
    View: PictureView,
    title: 'From sun to shadow in 16 bits',
    lead: 'A high-dynamic-range scene, encoded here and uploaded as a WebGL2 half-float texture. Slide the exposure to see what each format kept.',
  },
  {
    id: 'speed',
    name: 'Speed',
    View: SpeedView,
    title: 'Race it in your browser',
    lead: 'demifloat against the native Float16Array, on the same numbers, with every result compared.',
  },
] as const;

function App() {
  const requested = useAddress();
  const current = views.find(({ id }) => id === requested) ?? views[0];
  useEffect(() => {
    document.title = `${current.name} · demifloat`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <p class="wordmark">
          <img src="./icon.svg" alt="" width="28" height="28" />
          demifloat
          <span>half precision for JavaScript</span>
        </p>
        <nav aria-label="Views">
          {views.map(({ id, name }) => (
            <a key={id} href={linkTo(id)} aria-current={id === current.id ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <div class="intro">
          <h1>{current.title}</h1>
          <p>{current.lead}</p>
        </div>
        <current.View />
      </main>
      <footer>
        <p>
          Computed in your browser by the demifloat WebAssembly module. The address bar holds your
          inputs, so a link shows what you see.
        </p>
      </footer>
    </>
  );
}

watchAddress(views.map(({ id }) => id));
render(<App />, document.getElementById('app') as HTMLElement);
