// Writes a file under a temporary name, so that the real name only ever holds a whole file.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ByteSink } from '../io/index.ts';
import { clearProgress } from './progress.ts';
import { attempt } from './system-error.ts';
import { WriteBehind } from './write-behind.ts';

const stoppingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** The file that writing to `path` would replace, behind any symbolic links. */
function fileToReplace(
  path: string,
  force: boolean,
): { path: string; stats: fs.Stats } | undefined {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error('it is a link to a file that does not exist');
  if (!stats.isFile()) throw new Error('it exists, and is not a regular file');
  if (!force) throw new Error('it exists; pass --force to replace it');
  return { path: fs.realpathSync(path), stats };
}

function inheritAccess(descriptor: number, { mode, uid, gid }: fs.Stats): void {
  try {
    fs.fchmodSync(descriptor, mode & 0o777);
    fs.fchownSync(descriptor, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Not every file system has modes, and not every group is ours to give.
  }
}

/** Runs `cleanUp` if a signal stops the process, until the returned function is called. */
function whenStopped(cleanUp: () => void): () => void {
  const release = () => {
    for (const signal of stoppingSignals) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals) => {
    cleanUp();
    clearProgress();
    release();
    // Dying of the signal, rather than exiting, also stops a shell loop around the command.
    process.kill(process.pid, signal);
  };
  for (const signal of stoppingSignals) process.on(signal, stop);
  return release;
}

/** Creates `path` from what `produce` writes, or leaves everything as it was. */
export async function withOutput<Result>(
  path: string,
  force: boolean,
  produce: (sink: ByteSink) => Promise<Result>,
): Promise<Result> {
  const writing = <Value>(action: () => Value) => attempt(`write ${path}`, action);
  const replaced = writing(() => fileToReplace(path, force));
  const target = replaced?.path ?? path;
  const folder = writing(() => fs.realpathSync.native(dirname(target)));
  const temporary = join(folder, `demifloat-${randomUUID().slice(0, 8)}.partial`);
  const discard = () => fs.rmSync(temporary, { force: true });
  const release = whenStopped(discard);
  try {
    const descriptor = writing(() => fs.openSync(temporary, 'wx', replaced?.stats.mode));
    const file = new WriteBehind(descriptor);
    let result: Result;
    try {
      if (replaced) inheritAccess(descriptor, replaced.stats);
      result = await produce({ write: (...part) => writing(() => file.write(...part)) });
      await file.settle();
      writing(() => file.throwIfFailed());
      // Otherwise a power cut could leave neither the old file nor the new one.
      if (replaced) writing(() => fs.fsyncSync(descriptor));
    } finally {
      await file.settle();
      writing(() => fs.closeSync(descriptor));
    }
    await setImmediate(); // lets a pending Ctrl-C through
    writing(() => {
      fileToReplace(target, force); // one may have appeared meanwhile
      fs.renameSync(temporary, target);
    });
    return result;
  } finally {
    release();
    if (fs.existsSync(temporary)) discard();
  }
}
