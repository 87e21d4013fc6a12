// The header of an .npy file: a magic string, a version, a length and a Python dict.
import { type DType, itemSize } from 'demifloat';
import { strFromU8, strToU8 } from 'fflate';
import { LATIN_1, viewOf } from './bytes.ts';
import { byteCount, quote, truncated } from './errors.ts';
import { expectFormat, identify, NPY_MAGIC, SIGNATURE_LENGTH } from './formats.ts';
import type { Reading } from './reading.ts';
import { byteLength, checkShape, type StoredTensor, type TensorEntry } from './stored.ts';

const MAX_HEADER_LENGTH = 2 ** 20;

const typeCodes = new Map<DType, string>([
  ['bool', '|b1'],
  ['uint8', '|u1'],
  ['int8', '|i1'],
  ['uint16', '<u2'],
  ['int16', '<i2'],
  ['uint32', '<u4'],
  ['int32', '<i4'],
  ['uint64', '<u8'],
  ['int64', '<i8'],
  ['float16', '<f2'],
  ['float32', '<f4'],
  ['float64', '<f8'],
  ['complex64', '<c8'],
  ['complex128', '<c16'],
]);

const dtypeOfCode = new Map<string, DType>([
  ...[...typeCodes].map(([dtype, code]) => [code.slice(1), dtype] as const),
  ['f1', 'float8_e5m2'], // as ml_dtypes writes it
]);

const refusedKinds = new Map([
  ['O', 'pickled Python objects'],
  ['S', 'strings'],
  ['U', 'strings'],
  ['M', 'dates (datetime64)'],
  ['m', 'durations (timedelta64)'],
  ['f', 'long doubles'],
  ['c', 'complex long doubles'],
]);

/** Whether NumPy lacks the dtype, so that its files hold only the size of an element. */
export function isOpaqueInNpy(dtype: DType): boolean {
  return !typeCodes.has(dtype);
}

function opaqueDType(size: number, given: DType | undefined): DType {
  if (given && itemSize(given) === size) return given;
  const likely = ["'float8_e4m3fn' or 'float8_e5m2'", "'bfloat16'"][size - 1];
  const problem = given ? `, which cannot be ${given}` : '';
  const message = `the array holds opaque ${size}-byte elements${problem}; name their dtype`;
  throw Object.assign(new TypeError(likely ? `${message}, such as ${likely}` : message), {
    code: 'OPAQUE_ELEMENTS',
  });
}

function parseDType(descr: string, opaque: DType | undefined): DType {
  const code = descr.replace(/^[<>|=]/, '');
  if (/^V[1-9]\d?$/.test(code)) return opaqueDType(Number(code.slice(1)), opaque);
  const dtype = dtypeOfCode.get(code);
  if (dtype) return dtype;
  const kind = refusedKinds.get(code[0]) ?? 'elements of an unknown type';
  throw new TypeError(`the array holds ${kind} (${quote(descr)}); save it with a numeric dtype`);
}

// One `'key': value,` of the dict. Python 2 wrote strings as u'…' and integers as 10L.
const FIELD = /\s*u?(['"])(\w+)\1\s*:\s*(?:u?(['"])([^'"]*)\3|(\([^()]*\)|\w+))\s*(?:,|(?=}))/gy;

function parseDict(text: string, opaque: DType | undefined): Omit<StoredTensor, 'offset'> {
  if (/['"]descr['"]\s*:\s*[[(]/.test(text)) {
    throw new TypeError('the array holds records (a structured dtype); save each field by itself');
  }
  const dict = text.trim();
  const matches = [...dict.slice(1).matchAll(FIELD)];
  const fields = new Map(matches.map((match) => [match[2], match[4] ?? match[5]]));
  const rest = dict.slice(matches.reduce((length, match) => length + match[0].length, 1));
  const descr = fields.get('descr');
  const order = fields.get('fortran_order');
  const lengths = fields
    .get('shape')
    ?.match(/^\((.*)\)$/s)?.[1]
    .split(',');
  if (lengths?.at(-1)?.trim() === '') lengths.pop();
  if (
    dict[0] !== '{' ||
    rest.trim() !== '}' ||
    matches.length !== 3 ||
    descr === undefined ||
    (order !== 'True' && order !== 'False') ||
    !lengths?.every((length) => /^\d+L?$/.test(length.trim()))
  ) {
    throw new RangeError(
      `corrupted header: expected descr, fortran_order and shape, but found ${quote(dict)}`,
    );
  }
  const shape = lengths.map((length) => Number.parseInt(length, 10));
  checkShape(shape);
  const dtype = parseDType(descr, opaque);
  return { dtype, shape, bigEndian: descr[0] === '>', fortranOrder: order === 'True' };
}

/** Reads the header of `size` bytes of .npy data, of which `next` gives one part after another. */
export function* readNpyHeader(
  size: number,
  next: (length: number) => Reading<Uint8Array>,
  opaque: DType | undefined,
): Reading<StoredTensor> {
  let offset = 0;
  const take = (length: number) => {
    offset += length;
    if (offset > size) throw truncated('the header', offset, size);
    return next(length);
  };

  const start = yield* take(Math.min(size, 8));
  if (identify(start).format !== 'npy') {
    const more = yield* take(Math.min(size, SIGNATURE_LENGTH) - offset);
    expectFormat(identify(Uint8Array.of(...start, ...more)), 'npy');
  }
  const [major, minor] = start.subarray(NPY_MAGIC.length);
  const lengthField = viewOf(yield* take(major === 1 ? 2 : 4));
  if (major < 1 || major > 3 || minor !== 0) {
    throw new RangeError(`.npy version ${major}.${minor} is unknown; 1.0, 2.0 and 3.0 are read`);
  }
  const length = major === 1 ? lengthField.getUint16(0, true) : lengthField.getUint32(0, true);
  if (length > MAX_HEADER_LENGTH) {
    throw new RangeError(
      `the header claims ${byteCount(length)}, over the limit of ${byteCount(MAX_HEADER_LENGTH)}`,
    );
  }
  // Version 3 is in UTF-8, which differs only in the field names of records.
  const text = strFromU8(yield* take(length), LATIN_1);
  const stored = { ...parseDict(text, opaque), offset };

  const [needed, present] = [byteLength(stored), size - offset];
  const array = `the ${stored.dtype} array of shape [${stored.shape.join(', ')}]`;
  if (present < needed) throw truncated(array, needed, present);
  if (present > needed) {
    throw new RangeError(
      `${array} is followed by ${byteCount(present - needed)}; ` +
        'the file is corrupted, or several arrays were saved into it',
    );
  }
  return stored;
}

/** The header that `numpy.save` writes for a row-major array. */
export function npyHeader({ dtype, shape }: TensorEntry): Uint8Array {
  const descr = typeCodes.get(dtype) ?? `<V${itemSize(dtype)}`;
  const tuple = `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
  const dict = `{'descr': '${descr}', 'fortran_order': False, 'shape': ${tuple}, }`;
  // NumPy leaves room for the first axis to grow to 21 digits, then pads by 1 to 64 bytes.
  const room = shape.length > 0 ? 21 - String(shape[0]).length : 0;
  const prefixLength = NPY_MAGIC.length + 4;
  const unpadded = prefixLength + dict.length + room + 1;
  const length = unpadded + 64 - (unpadded % 64) - prefixLength;
  const prefix = NPY_MAGIC + String.fromCharCode(1, 0, length & 0xff, length >> 8);
  return strToU8(`${prefix}${dict.padEnd(length - 1)}\n`, LATIN_1);
}
