// Running a program over whole tensors.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/tensor/storage.hpp"

namespace demi {

/// Writes `result` to `views[0]`, reading the program's inputs from the views after it, which
/// broadcast to its shape. The views are rewritten.
///
/// Unless the target `is_new`, it may overlap the inputs in any way, and stays as it was if the
/// program refuses a value.
void execute(Host& host, Scratch& scratch, Program& program, Value result, std::span<View> views,
             bool is_new);

/// A new row-major tensor with the same bits.
View copy_of(Host& host, const View& source);

}  // namespace demi
