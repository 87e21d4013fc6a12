// What the module asks of JavaScript during a call: moving tiles, allocating, and finding aliases.
import {
  itemSizes,
  type Kind,
  kinds,
  type Storage,
  storageKinds,
  unsignedKinds,
} from '../arrays/typed.ts';
import { noView, type View, wholeArray } from '../arrays/view.ts';

/** The arrays of the current call. The module knows them by index. */
export const slots: View[] = [];
let slotCount = 0;

export function hold(view: View): number {
  slots[slotCount] = view;
  return slotCount++;
}

const storageIn = (slot: number): Storage => slots[slot].storage;

export function releaseSlots(): void {
  while (slotCount > 0) slots[--slotCount] = noView;
}

let memory: ArrayBufferLike;

export function attachMemory(heap: Uint8Array): void {
  memory = heap.buffer;
}

const bytes = unsignedKinds[1];

function memoryAs(kind: Kind): Storage {
  kind.memory ??= new kind.make(memory, 0);
  return kind.memory;
}

/** Making a view costs as much as copying a kilobyte, and successive tiles mostly lie in one place. */
function tileAs(kind: Kind, address: number, length: number): Storage {
  if (kind.lastAddress !== address || kind.lastLength !== length) {
    kind.lastTile = new kind.make(memory, address, length);
    kind.lastAddress = address;
    kind.lastLength = length;
  }
  return kind.lastTile as Storage;
}

/** Whether the run is all of an array, which can then be copied without making a view of it. */
function isWhole(view: View, kind: Kind, run: number, address: number): boolean {
  return (
    view.length * kind.size === run &&
    (address & (kind.size - 1)) === 0 &&
    view.storage.length === view.length
  );
}

type Words = Uint8Array | Uint16Array | Uint32Array;

function copyWords(
  to: Words,
  toStart: number,
  toPitch: number,
  from: Words,
  fromStart: number,
  fromPitch: number,
  run: number,
  rows: number,
): void {
  for (let word = 0; word < run; word++) {
    let target = toStart + word;
    let source = fromStart + word;
    for (let row = 0; row < rows; row++, target += toPitch, source += fromPitch) {
      to[target] = from[source];
    }
  }
}

/** Up to this many words, a loop copies a run sooner than a view of it can be made. */
const shortRun = 32;

function moveRows(
  array: Storage,
  offset: number,
  run: number,
  rows: number,
  pitch: number,
  address: number,
  isWrite: boolean,
): void {
  const { buffer } = array;
  const start = array.byteOffset + offset;
  const lowBits = start | run | pitch | address | 4;
  const word = lowBits & -lowBits;
  if (rows > 1 && run <= shortRun * word) {
    const kind = unsignedKinds[word];
    const outside = new kind.make(buffer, start, ((rows - 1) * pitch + run) / word) as Words;
    const inside = memoryAs(kind) as Words;
    const [words, step, first] = [run / word, pitch / word, address / word];
    if (isWrite) copyWords(outside, 0, step, inside, first, words, words, rows);
    else copyWords(inside, first, words, outside, 0, step, words, rows);
  } else if (!isWrite) {
    const inside = memoryAs(bytes) as Uint8Array;
    for (let row = 0; row < rows; row++) {
      inside.set(new Uint8Array(buffer, start + row * pitch, run), address + row * run);
    }
  } else {
    const outside = new Uint8Array(buffer, start, (rows - 1) * pitch + run);
    for (let row = 0; row < rows; row++) {
      outside.set(tileAs(bytes, address + row * run, run) as Uint8Array, row * pitch);
    }
  }
}

function bytesIn(slot: number, offset: number, length: number): Uint8Array {
  const { buffer, byteOffset } = storageIn(slot);
  return new Uint8Array(buffer, byteOffset + offset, length);
}

function isShared(slot: number): boolean {
  return storageIn(slot).buffer[Symbol.toStringTag] === 'SharedArrayBuffer';
}

/** Two SharedArrayBuffers can be one memory, which only a write to a byte that we own reveals. */
function areOneMemory(ours: ArrayBufferLike, other: ArrayBufferLike, owned: number): boolean {
  // Two buffers of a WebAssembly memory that grew differ in length, and may still share the rest.
  if (owned >= other.byteLength) return true;
  const written = new Uint8Array(ours, owned, 1);
  const seen = new Uint8Array(other, owned, 1);
  const before = written[0];
  if (Atomics.load(seen, 0) !== before) return false;
  Atomics.store(written, 0, before ^ 1);
  const follows = Atomics.load(seen, 0) !== before;
  Atomics.store(written, 0, before);
  return follows;
}

/** The other side of bindings/js_host.cpp. */
export const host = {
  read(slot: number, offset: number, run: number, rows: number, pitch: number, to: number): void {
    const view = slots[slot];
    const kind = kinds[view.kind];
    if (rows === 1 && isWhole(view, kind, run, to)) {
      memoryAs(kind).set(view.storage as never, (to / kind.size) | 0);
    } else moveRows(view.storage, offset, run, rows, pitch, to, false);
  },

  write(
    slot: number,
    offset: number,
    run: number,
    rows: number,
    pitch: number,
    from: number,
  ): void {
    const view = slots[slot];
    const kind = kinds[view.kind];
    if (rows === 1 && isWhole(view, kind, run, from)) {
      view.storage.set(tileAs(kind, from, view.length) as never);
    } else moveRows(view.storage, offset, run, rows, pitch, from, true);
  },

  copy(slot: number, offset: number, source: number, sourceOffset: number, length: number): void {
    bytesIn(slot, offset, length).set(bytesIn(source, sourceOffset, length));
  },

  isShared,

  distance(slot: number, other: number, owned: number): number {
    const { buffer: ours, byteOffset: start } = storageIn(slot);
    const { buffer: theirs, byteOffset } = storageIn(other);
    const areAliases =
      ours === theirs ||
      (isShared(slot) && isShared(other) && areOneMemory(ours, theirs, start + owned));
    return areAliases ? byteOffset - start : Number.NaN;
  },

  allocate(dtype: number, count: number): number {
    const kind = storageKinds[dtype];
    try {
      return hold(wholeArray(new kind.make(count * (itemSizes[dtype] / kind.size)), kind));
    } catch {
      return -1;
    }
  },

  /** Set for the length of a `join`. */
  describePart: undefined as ((index: number) => void) | undefined,
};
