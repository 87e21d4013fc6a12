export const LONGEST_QUOTE = 200;

/** Text from a file as a message shows it: quoted, escaped and of bounded length. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function byteCount(count: number | bigint): string {
  return `${count.toLocaleString('en-US')} byte${Number(count) === 1 ? '' : 's'}`;
}

export function truncated(what: string, needed: number, present: number): RangeError {
  return new RangeError(
    `truncated or corrupted: ${what} needs ${byteCount(needed)}, but found ${byteCount(present)}`,
  );
}

/** The same complaint about the input, led by where it arose. Other errors pass unchanged. */
export function within(place: string, error: unknown): unknown {
  if (!(error instanceof TypeError || error instanceof RangeError)) return error;
  const Kind = error instanceof TypeError ? TypeError : RangeError;
  return Object.assign(new Kind(`${place}: ${error.message}`), error);
}

/** Runs `action`, and names `place` in what it throws. */
export function naming<Result>(place: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw within(place, error);
  }
}
