import './data.css';
import { useEffect, useState } from 'preact/hooks';
import { setInputs } from '../common/address.ts';
import { Opened } from './opened.tsx';
import { longestText } from './parse.ts';
import { Pasted } from './pasted.tsx';

const isText = (file: File) => /\.(csv|tsv|txt|json)$/i.test(file.name);

/** Takes a file dropped anywhere in the window, and says whether one is being dragged over it. */
function useDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover');
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}

export function YourDataView() {
  // The serial number gives each file a fresh report, even one of the same name.
  const [opened, setOpened] = useState<{ file: File; serial: number }>();

  async function open(file: File) {
    if (!isText(file)) return setOpened((last) => ({ file, serial: (last?.serial ?? 0) + 1 }));
    // A character is at most 3 bytes, so a file that is cut here is still refused as too long.
    const text = await file.slice(0, 3 * (longestText + 2)).text();
    setInputs({ text, reading: undefined });
    setOpened(undefined);
  }

  const picker = (
    <div class={`drop-zone ${useDrop(open) ? 'ready' : ''}`}>
      <label class="button">
        Choose a file
        <input
          type="file"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) open(file);
            currentTarget.value = '';
          }}
        />
      </label>
      <p class="note">or drop one: .safetensors, .npy, .npz, .csv</p>
    </div>
  );

  if (!opened) return <Pasted picker={picker} />;
  const close = () => setOpened(undefined);
  return <Opened key={opened.serial} file={opened.file} picker={picker} onClose={close} />;
}
