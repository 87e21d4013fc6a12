import { type DType, dtypes, type FloatDType, itemSize, type NarrowDType } from 'demifloat';

export function isFloat(dtype: DType): dtype is FloatDType {
  return dtype.includes('float');
}

function isNarrow(dtype: DType): dtype is NarrowDType {
  return isFloat(dtype) && itemSize(dtype) <= 2;
}

/** The narrow floats, widest first. */
export function narrowFloats(): NarrowDType[] {
  return dtypes.filter(isNarrow).sort((a, b) => itemSize(b) - itemSize(a));
}
