// What the planner knows of an elementwise operation.
#pragma once

#include <span>
#include <string_view>

#include "demifloat/kernels/kernel.hpp"
#include "demifloat/kernels/operation_list.hpp"

namespace demi {

enum class Op : std::uint8_t {
#define DEMIFLOAT_ENUMERATOR(Functor, name, js_name) name,
  DEMIFLOAT_OPERATIONS(DEMIFLOAT_ENUMERATOR)
#undef DEMIFLOAT_ENUMERATOR
};

/// How the result's dtype follows from the dtype that the operands promote to.
enum class Yields : std::uint8_t {
  same,
  number,      ///< int8 for bools.
  fraction,    ///< float64 for bools and integers.
  component,   ///< Real for complex.
  predicate,   ///< bool.
  comparison,  ///< bool, and scalars follow the rules of comparisons.
};

struct Operation {
  std::string_view name;
  std::uint8_t arity;
  Yields yields;
  bool is_costly;      ///< Many times slower than an addition.
  DTypeSet accepts;    ///< Of the promoted operands.
  DTypeSet identity;   ///< Those on which it changes nothing.
  const char* advice;  ///< For the error on any other real dtype.
  /// Where there is none, operands are cast to the first of int32, float32 and float64 that has
  /// one.
  std::array<Kernel, dtype_count> kernels;
  /// Run first on an integer right operand.
  std::array<Kernel, dtype_count> const* checks;

  [[nodiscard]] Kernel kernel_for(DType dtype) const { return kernels[index_of(dtype)]; }
};

/// In the order of `Op`.
std::span<const Operation> operations();

inline const Operation& operation(Op op) { return operations()[static_cast<std::size_t>(op)]; }

/// -1, 0 or 1 as int64: how an int64 compares with a uint64, which no common dtype can tell.
void order_mixed_signs(void* out, const void* signed_values, const void* unsigned_values,
                       const void*, std::size_t count);

}  // namespace demi
