import { Inflate, ZipPassThrough } from 'fflate';
import { byteCount } from './errors.ts';
import { type Reading, range } from './reading.ts';
import type { ZipMember } from './zip-directory.ts';

const FETCH_LENGTH = 2 ** 18;
/** Inflates to at most 8 MiB, which bounds what a member can make us hold past its stated size. */
const PUSH_LENGTH = 2 ** 13;
/** More than any real deflate block consumes before it gives a byte. */
const MAX_BARREN_LENGTH = 2 ** 18;

const corrupted = (problem: string) => new RangeError(`corrupted: ${problem}`);

/** Reads a zip member from start to end, and verifies its size and checksum on reaching the end. */
export class MemberReader {
  readonly #member: ZipMember;
  #taken = 0;
  // fflate computes checksums only as a part of writing a member.
  readonly #checksum = new ZipPassThrough('');
  #inflate?: Inflate;
  #pushed = 0;
  #barren = 0;
  #inflatedLength = 0;
  #packed: Uint8Array = new Uint8Array(0);
  #inflated: Uint8Array = new Uint8Array(0);

  constructor(member: ZipMember) {
    this.#member = member;
    this.#checksum.ondata = () => {};
  }

  /** The next bytes; those of a stored member are as the archive gives them, with no copy. */
  *take(length: number): Reading<Uint8Array> {
    const { deflated, offset, size, packedSize, crc } = this.#member;
    const bytes = yield* deflated
      ? this.#takeInflated(length)
      : range(offset + this.#taken, length);
    this.#taken += length;
    const last = this.#taken === size;
    this.#checksum.push(bytes, last);
    if (last) {
      while (deflated && this.#pushed < packedSize) yield* this.#inflateMore();
      if (this.#checksum.crc >>> 0 !== crc)
        throw corrupted('it does not match its CRC-32 checksum');
    }
    return bytes;
  }

  *#takeInflated(length: number): Reading<Uint8Array> {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      if (this.#inflated.length === 0) yield* this.#inflateMore();
      const part = this.#inflated.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#inflated = this.#inflated.subarray(part.length);
    }
    return bytes;
  }

  *#inflateMore(): Reading<void> {
    const { offset, size, packedSize } = this.#member;
    const left = packedSize - this.#pushed;
    if (left === 0) throw corrupted(`it inflates to less than its declared ${byteCount(size)}`);
    if (this.#packed.length === 0) {
      this.#packed = yield* range(offset + this.#pushed, Math.min(left, FETCH_LENGTH));
    }
    const part = this.#packed.subarray(0, PUSH_LENGTH);
    this.#packed = this.#packed.subarray(part.length);
    this.#pushed += part.length;

    this.#inflate ??= new Inflate((bytes) => {
      this.#inflated = bytes;
    });
    try {
      this.#inflate.push(part, this.#pushed === packedSize);
    } catch (error) {
      throw corrupted(`it cannot be inflated (${(error as Error).message})`);
    }
    this.#inflatedLength += this.#inflated.length;
    if (this.#inflatedLength > size) {
      throw corrupted(`it inflates past its declared size of ${byteCount(size)}`);
    }
    // fflate keeps and recopies whatever follows the end of the stream.
    this.#barren = this.#inflated.length > 0 ? 0 : this.#barren + part.length;
    if (this.#barren > MAX_BARREN_LENGTH) throw corrupted('its compressed data ends early');
  }
}
