import { write, writeSync } from 'node:fs';
import { promisify } from 'node:util';

const writeAsync = promisify(write);

/** Anything shorter takes less time to write than to hand to another thread. */
const SHORTEST_BACKGROUND_WRITE = 2 ** 16;
const BACKGROUND_WRITES = 3;

/** Writes to a file on other threads, since filling the page cache takes as long as converting. */
export class WriteBehind {
  readonly #descriptor: number;
  readonly #idleBuffers = Array.from({ length: BACKGROUND_WRITES }, () => new Uint8Array(0));
  readonly #pending = new Set<Promise<void>>();
  #failure: unknown;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  write(bytes: Uint8Array, position: number): void {
    this.throwIfFailed();
    // With no idle buffer the disk is behind, and writing here makes the caller wait for it.
    const idle = bytes.length >= SHORTEST_BACKGROUND_WRITE && this.#idleBuffers.pop();
    if (!idle) {
      this.#writeNow(bytes, position);
      return;
    }
    const { length } = bytes;
    const buffer = idle.length < length ? new Uint8Array(length) : idle;
    buffer.set(bytes);
    const pending = writeAsync(this.#descriptor, buffer, 0, length, position)
      .then(({ bytesWritten: done }) =>
        this.#writeNow(buffer.subarray(done, length), position + done),
      )
      .catch((error) => {
        this.#failure ??= error;
      })
      .finally(() => {
        this.#idleBuffers.push(buffer);
        this.#pending.delete(pending);
      });
    this.#pending.add(pending);
  }

  /** Waits until no write is under way, whether or not they succeed. */
  async settle(): Promise<void> {
    await Promise.all(this.#pending);
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  #writeNow(bytes: Uint8Array, position: number): void {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done);
    }
  }
}
