import { checkFlag, checkInteger, checkIntegers, checkOptions } from './arguments.ts';
import { holdsBigints, toNested } from './arrays/nested.ts';
import { checkWritable, prepare, prepareOut } from './arrays/operand.ts';
import { itemSizes, type StorageClass, storageKinds, unsignedKinds } from './arrays/typed.ts';
import { checkIntact, sizeOf, type View, viewKey } from './arrays/view.ts';
import {
  type Casting,
  casting,
  castingCode,
  code,
  type DType,
  dtypeCode,
  dtypes,
  isNarrow,
} from './dtypes.ts';
import { wrongKind } from './errors.ts';
import { Float16Array } from './float16.ts';
import type { Methods } from './ops/methods.ts';
import * as call from './runtime/call.ts';
import { assign, bigEndian, convert, derive, reshape } from './runtime/tensors.ts';
import type { SaturateOption } from './scalars.ts';
import type { BitsOf, DataOf, Nested, Operand, Out, OutOr, ValueOf } from './types.ts';

/** `[start, stop, step]` with Python's meaning. `null` leaves out a part, or takes a whole axis. */
export type Range = readonly [start?: Bound, stop?: Bound, step?: Bound] | null;
type Bound = number | null;

export interface CastOptions extends SaturateOption {
  casting?: Casting;
}

const assignOptions = ['casting', 'saturate'] as const;
const astypeOptions = ['out', 'casting', 'saturate'] as const;

function checkRange(range: unknown): (number | undefined)[] {
  if (range !== null && range !== undefined && !(Array.isArray(range) && range.length <= 3)) {
    throw wrongKind(
      'slice',
      '[start, stop, step] or null for each axis (`select` takes one index)',
      range,
    );
  }
  return [0, 1, 2].map((part) => {
    const bound = range?.[part] ?? undefined;
    return bound === undefined ? bound : checkInteger('slice', 'a part of a range', bound);
  });
}

const notIndexable = () =>
  new TypeError('Tensor: it cannot be indexed like an array; use get(), or its `data`');

/** Each operation is also a method, without its first argument. */
export interface Tensor<D extends DType = DType> extends Methods<D> {}

/** A typed array with a dtype, a shape and strides. The garbage collector owns its memory. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: ops/methods.ts adds the methods.
export class Tensor<D extends DType = DType> {
  /** @internal */
  declare readonly [viewKey]: View;
  /** The typed arrays handed out so far, since `t.data[i]` in a loop must not make one each time. */
  #windows: Map<unknown, ArrayBufferView> | undefined;

  /** @internal */
  constructor(view: View) {
    this[viewKey] = view;
  }

  get dtype(): D {
    return dtypes[this[viewKey].dtype] as D;
  }

  get shape(): readonly number[] {
    return Object.freeze([...this[viewKey].shape]);
  }

  /** In elements. */
  get strides(): readonly number[] {
    return Object.freeze([...this[viewKey].strides]);
  }

  get ndim(): number {
    return this[viewKey].shape.length;
  }

  /** The number of elements. */
  get size(): number {
    return sizeOf(this[viewKey]);
  }

  /** The length of the first axis. */
  get length(): number {
    if (this.ndim > 0) return this[viewKey].shape[0];
    throw new TypeError(
      'length: a tensor without dimensions has no first axis; read it with get()',
    );
  }

  /** The values, as a typed array on the tensor's own memory. Complex parts are interleaved. */
  get data(): DataOf<D> {
    const { dtype } = this[viewKey];
    if (isNarrow(dtype) && dtype !== code.float16) {
      throw new TypeError(
        `data: JavaScript has no array of ${this.dtype} values; use \`bits\` for the patterns, or astype('float32').data`,
      );
    }
    const make = dtype === code.float16 ? Float16Array : storageKinds[dtype].make;
    return this.#window('data', make as StorageClass) as DataOf<D>;
  }

  /** The bit patterns, as an unsigned typed array on the tensor's own memory. */
  get bits(): BitsOf<D> {
    const { size } = storageKinds[this[viewKey].dtype];
    return this.#window('bits', unsignedKinds[size].make) as BitsOf<D>;
  }

  /** Exactly the tensor's memory. */
  get bytes(): Uint8Array {
    return this.#window('bytes', Uint8Array) as Uint8Array;
  }

  #window(caller: string, make: StorageClass): ArrayBufferView {
    const view = this[viewKey];
    checkIntact(caller, view);
    const known = this.#windows?.get(make);
    if (known) return known;
    if (!this.#isRowMajor(caller)) {
      throw new TypeError(
        `${caller}: this view's elements are not contiguous in row-major order; call contiguous() first`,
      );
    }
    const { buffer, byteOffset } = view.storage;
    const size = itemSizes[view.dtype];
    const length = (sizeOf(view) * size) / make.BYTES_PER_ELEMENT;
    const window = new make(buffer, byteOffset + (length === 0 ? 0 : view.offset * size), length);
    this.#windows ??= new Map();
    this.#windows.set(make, window);
    return window;
  }

  #isRowMajor(caller: string): boolean {
    const module = call.begin(caller);
    call.putView(this[viewKey]);
    call.invoke(module.isRowMajor);
    call.end();
    return call.take() !== 0;
  }

  /** This tensor if it is row-major, else a copy that is. */
  contiguous(): Tensor<D> {
    if (this.#isRowMajor('contiguous')) return this;
    return new Tensor(convert('contiguous', this[viewKey], this[viewKey].dtype));
  }

  /** One element. Negative indices count from the end. */
  get(...index: number[]): ValueOf<D> {
    const place = checkIntegers('get', 'an index', index);
    const module = call.begin('get');
    call.putView(this[viewKey]);
    call.putList(place);
    call.invoke(module.get);
    call.end();
    return call.takeScalar(this[viewKey].dtype) as ValueOf<D>;
  }

  /** Nested JS arrays, or one value for a tensor without dimensions. */
  toArray(): Nested<ValueOf<D>> {
    return toNested('toArray', this[viewKey]) as Nested<ValueOf<D>>;
  }

  toJSON(): Nested<ValueOf<D>> {
    return this.toArray();
  }

  /** Text as NumPy lays it out, elided when long. */
  toString(): string {
    const module = call.begin('toString');
    call.putView(this[viewKey]);
    call.invoke(module.print);
    call.end();
    return module.text();
  }

  /** A view where the strides allow one, else a copy. The shape may hold one -1. */
  reshape(shape: readonly number[]): Tensor<D> {
    return new Tensor(reshape('reshape', this[viewKey], checkIntegers('reshape', 'shape', shape)));
  }

  /** A view with the axes in this order, by default reversed. */
  transpose(axes?: readonly number[]): Tensor<D> {
    const order = axes === undefined ? axes : checkIntegers('transpose', 'axes', axes);
    return this.#derive('transpose', () => call.putList(order));
  }

  /** A view that repeats the elements to fill `shape`. */
  broadcastTo(shape: readonly number[]): Tensor<D> {
    const lengths = checkIntegers('broadcastTo', 'shape', shape);
    return this.#derive('broadcastTo', () => call.putList(lengths));
  }

  /** A view of one range per axis. Axes that are left out are taken whole. */
  slice(...ranges: Range[]): Tensor<D> {
    const bounds = ranges.map(checkRange);
    return this.#derive('slice', () => {
      call.put(bounds.length);
      for (const range of bounds) range.forEach(call.putOptional);
    });
  }

  /** A view of one index of an axis, without that axis. */
  select(axis: number, index: number): Tensor<D> {
    const place = [checkInteger('select', 'axis', axis), checkInteger('select', 'index', index)];
    return this.#derive('select', () => place.forEach(call.put));
  }

  #derive(name: string, putArguments: () => void): Tensor<D> {
    return new Tensor(derive(name, name, this[viewKey], putArguments));
  }

  /** A converted copy. Any cast is allowed by default. */
  astype<To extends DType, O extends Out | undefined = undefined>(
    dtype: To,
    options?: CastOptions & { out?: O },
  ): OutOr<O, To> {
    const to = dtypeCode('astype', dtype);
    const { out, casting: mode, saturate } = checkOptions('astype', options, astypeOptions);
    const result = convert(
      'astype',
      this[viewKey],
      to,
      prepareOut('astype', out),
      checkFlag('astype', 'saturate', saturate),
      bigEndian.neither,
      castingCode('astype', mode, casting.unsafe),
    );
    return (out ?? new Tensor(result)) as OutOr<O, To>;
  }

  /** Broadcasts and converts `source` into this tensor. The casting is 'same_kind' by default. */
  assign(source: Operand, options?: CastOptions): this {
    const { casting: mode, saturate } = checkOptions('assign', options, assignOptions);
    const target = checkWritable('assign', this[viewKey]);
    const allowed = castingCode('assign', mode, casting.sameKind);
    const clamps = checkFlag('assign', 'saturate', saturate);
    const goesStraight = allowed === casting.unsafe || holdsBigints('assign', source);
    const values = prepare('assign', source, goesStraight ? target.dtype : undefined, clamps);
    assign('assign', target, values, allowed, clamps);
    return this;
  }

  /** Views along the first axis, or the values of a vector. */
  *[Symbol.iterator](): Iterator<Tensor<D> | ValueOf<D>> {
    for (let i = 0; i < this.length; i++) yield this.ndim === 1 ? this.get(i) : this.select(0, i);
  }

  /**
   * With a `length` and no elements, a Tensor would pass for an array of `undefined`.
   * @internal
   */
  get 0(): never {
    throw notIndexable();
  }

  /** @internal */
  set 0(_value: never) {
    throw notIndexable();
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === 'string') return this.toString();
    throw new TypeError(
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the message shows a template.
      'Tensor: JavaScript operators do not work on tensors; write expr`${a} * ${b}`, or read a value with get()',
    );
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'Tensor';
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}
