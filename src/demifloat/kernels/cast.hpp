// Casts between all dtypes, each a short chain of the few kernels that exist.
#pragma once

#include "demifloat/kernels/program.hpp"

namespace demi {

/// Rounds once. Integers wrap, and a float that an integer dtype cannot hold makes the program
/// throw; with `saturate` both clamp. Bools must be 0 or 1.
Value cast(Program& program, Value value, DType to, bool saturate = false);

/// An input as kernels expect it: a bool is any nonzero byte in storage, but 1 in a program.
Value normalised(Program& program, Value stored);

/// Reverses the bytes of each element, or of each part of a complex one.
Value swap_bytes(Program& program, Value value);

}  // namespace demi
