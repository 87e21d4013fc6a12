import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { DType } from 'demifloat';
import { openTensorFile, type TensorFile } from '../io/index.ts';
import { clearProgress } from './progress.ts';
import { attempt } from './system-error.ts';
import { warn } from './terminal.ts';

function readFully(descriptor: number, into: Uint8Array, position: number): void {
  for (let done = 0; done < into.length; ) {
    // Node takes at most 2 GiB in one call.
    const length = Math.min(into.length - done, 2 ** 30);
    const got = readSync(descriptor, into, done, length, position + done);
    if (got === 0) throw new Error('it became shorter while it was read');
    done += got;
  }
}

/** Opens a file for as long as `use` runs. `from` is the dtype of its opaque elements. */
export async function withInput<Result>(
  path: string,
  from: DType | undefined,
  use: (file: TensorFile) => Promise<Result>,
): Promise<Result> {
  const reading = <Value>(action: () => Value) => attempt(`read ${path}`, action);
  const stats = reading(() => statSync(path));
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? 'a directory' : 'a pipe or a device';
    throw new Error(`cannot read ${path}: it is ${kind}, not a file`);
  }
  const descriptor = reading(() => openSync(path, 'r'));
  try {
    const read = (into: Uint8Array, position: number) =>
      reading(() => readFully(descriptor, into, position));
    const file = await openTensorFile({ name: path, size: stats.size, read }, { dtype: from });
    if (from && ![...file.entries.values()].some(({ dtype }) => dtype === from)) {
      warn(`--from ${from} has no effect: ${path} names the dtypes of its tensors itself`);
    }
    return await use(file);
  } finally {
    clearProgress();
    closeSync(descriptor);
  }
}
