import { getSystemErrorMap } from 'node:util';

/** Runs `action`, and words its failure as in "cannot write a.npy: no space left on device". */
export function attempt<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot ${what}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}
