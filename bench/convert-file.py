"""The peer of `demifloat convert INPUT OUTPUT --to float16 --json`, in NumPy and safetensors.

It works on blocks that stay in the cache, which is faster than whole-array expressions.
"""

import json
import sys

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

BLOCK = 2**16


def convert(values):
    converted = np.empty(values.shape, np.float16)
    source, target = values.reshape(-1), converted.reshape(-1)
    max_abs = max_rel = squares = 0.0
    flushed = subnormal = 0
    for start in range(0, source.size, BLOCK):
        before, narrow = source[start : start + BLOCK], target[start : start + BLOCK]
        narrow[:] = before
        error = narrow.astype(np.float32)
        error -= before
        np.abs(error, out=error)
        max_abs = max(max_abs, float(error.max()))
        if not np.isfinite(max_abs):
            sys.exit("a value overflows float16")
        squares += float(error @ error)
        error /= np.abs(before)
        max_rel = max(max_rel, float(np.fmax.reduce(error)))
        magnitudes = narrow.view(np.uint16) & 0x7FFF
        zeros = np.count_nonzero(magnitudes == 0)
        flushed += int(zeros - np.count_nonzero(before == 0))
        subnormal += int(np.count_nonzero(magnitudes < 0x0400) - zeros)
    return converted, {
        "maxAbsError": max_abs,
        "maxRelError": max_rel,
        "rmsError": (squares / source.size) ** 0.5,
        "flushedToZero": flushed,
        "subnormal": subnormal,
    }


def main(input_path, output_path):
    tensors, reports = {}, []
    with safe_open(input_path, "np") as file, np.errstate(invalid="ignore"):
        for name in file.keys():
            tensors[name], report = convert(file.get_tensor(name))
            reports.append({"name": name, **report})
        save_file(tensors, output_path, file.metadata())
    print(json.dumps({"tensors": reports}))


if __name__ == "__main__":
    main(*sys.argv[1:])
