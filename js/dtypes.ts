import { show } from './errors.ts';

/** The 17 dtype names, in promotion order. */
export const dtypes = Object.freeze([
  'bool',
  'uint8',
  'int8',
  'uint16',
  'int16',
  'uint32',
  'int32',
  'uint64',
  'int64',
  'float8_e4m3fn',
  'float8_e5m2',
  'float16',
  'bfloat16',
  'float32',
  'float64',
  'complex64',
  'complex128',
] as const);

export type DType = (typeof dtypes)[number];
export type NarrowDType = 'float16' | 'bfloat16' | 'float8_e4m3fn' | 'float8_e5m2';
export type FloatDType = NarrowDType | 'float32' | 'float64';
export type ComplexDType = 'complex64' | 'complex128';
export type IntegerDType = Exclude<DType, 'bool' | FloatDType | ComplexDType>;

const castings = ['no', 'equiv', 'safe', 'same_kind', 'unsafe'] as const;
/** How much a cast may lose, with NumPy's meanings. */
export type Casting = (typeof castings)[number];

/**
 * A dtype's index in `dtypes`, by which the module knows it.
 * @internal
 */
export const code = Object.fromEntries(dtypes.map((name, index) => [name, index])) as Readonly<
  Record<DType, number>
>;

const codes = new Map<unknown, number>(Object.entries(code));

/** @internal */
export const isNarrow = (dtype: number): boolean =>
  dtype >= code.float8_e4m3fn && dtype <= code.bfloat16;
/** @internal */
export const isComplex = (dtype: number): boolean => dtype >= code.complex64;
/** @internal */
export const isIntegral = (dtype: number): boolean => dtype <= code.int64;

/** The name that somebody who typed `text` probably meant. */
function meant(text: string): DType | undefined {
  const spelled = text
    .trim()
    .toLowerCase()
    .replace(/^(torch|np|numpy)\.|array$/g, '')
    .replace(/^half$/, 'float16')
    .replace(/^(single|float)$/, 'float32')
    .replace(/^double$/, 'float64')
    .replace(/^boolean$/, 'bool')
    .replace(/^(b?)fp?(?=\d)/, '$1float')
    .replace(/^(u?)i?(?=\d)/, '$1int')
    .replace(/.*e4m3(fn)?$/, 'float8_e4m3fn')
    .replace(/.*e5m2$/, 'float8_e5m2');
  return dtypes.find((name) => name === spelled);
}

/** @internal */
export function dtypeCode(caller: string, dtype: unknown): number {
  const found = codes.get(dtype);
  if (found !== undefined) return found;
  const guess = typeof dtype === 'string' ? meant(dtype) : undefined;
  const advice = guess ? `the name is '${guess}'` : `use one of ${dtypes.join(', ')}`;
  throw new TypeError(`${caller}: ${show(dtype)} is not a dtype; ${advice}`);
}

/** @internal */
export function narrowCode(caller: string, dtype: unknown): number {
  if (dtype === undefined || dtype === 'float16') return code.float16;
  const found = dtypeCode(caller, dtype);
  if (isNarrow(found)) return found;
  throw new TypeError(
    `${caller}: '${dtype}' is not a narrow float; use 'float16', 'bfloat16', 'float8_e4m3fn' or 'float8_e5m2'`,
  );
}

/** @internal */
export const casting = { safe: 2, sameKind: 3, unsafe: 4 } as const;

/** @internal */
export function castingCode(caller: string, name: unknown, otherwise: number): number {
  if (name === undefined) return otherwise;
  const found = castings.indexOf(name as Casting);
  if (found >= 0) return found;
  throw new TypeError(
    `${caller}: ${show(name)} is not a casting; use one of ${castings.join(', ')}`,
  );
}
