import type { BlobLike } from './reading.ts';

/** `Blob`, for those whose types declare one. */
type PlatformBlob = typeof globalThis extends { Blob: { prototype: infer Known } }
  ? Known
  : BlobLike;

/** Where a converted file goes. Each byte is written once, but not always in order. */
export interface ByteSink {
  /** `bytes` may be reused once this returns. */
  write(bytes: Uint8Array, position: number): void;
}

/** Collects a file as a Blob, which a browser may keep on disk. */
export class BlobSink implements ByteSink {
  readonly #parts: { position: number; blob: Blob }[] = [];

  write(bytes: Uint8Array, position: number): void {
    this.#parts.push({ position, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) });
  }

  toBlob(): PlatformBlob {
    return new Blob(this.#parts.sort((a, b) => a.position - b.position).map(({ blob }) => blob));
  }
}
