export type Outcome<T> = { value: T; error?: undefined } | { value?: undefined; error: Error };

/** Turns a throw into a value, so that a view can show the error in place. */
export function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { value: work() };
  } catch (error) {
    return { error: error as Error };
  }
}
