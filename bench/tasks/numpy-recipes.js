// Steps that several numpy-ts recipes share. `own` marks an array to be freed after the call.

/** numpy-ts's `astype` ignores the strides of some views, so a view is copied first. */
export const numpyCast = (own, x, dtype) =>
  (x.flags.C_CONTIGUOUS ? x : own(x.copy())).astype(dtype);

/** The `k` largest values of a vector, found through their indices. */
export function numpyLargest(np, own, x, k) {
  const places = own(own(np.argpartition(x, x.size - k)).slice(`${x.size - k}:`)).toArray();
  return own(np.flip(own(np.sort(own(np.take(x, places)))))).copy();
}

export function numpySoftmax(np, own, values, dtype) {
  const x = own(numpyCast(own, values, dtype));
  const powers = own(np.exp(own(np.subtract(x, own(np.max(x, -1, true))))));
  return np.divide(powers, own(np.sum(powers, -1, true)));
}
