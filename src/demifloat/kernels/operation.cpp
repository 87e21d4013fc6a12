#include "demifloat/kernels/operation.hpp"

#include "demifloat/kernels/functors/arithmetic.hpp"
#include "demifloat/kernels/functors/comparison.hpp"
#include "demifloat/kernels/functors/functions.hpp"
#include "demifloat/kernels/functors/power.hpp"
#include "demifloat/kernels/functors/remainder.hpp"

namespace demi {

std::span<const Operation> operations() {
#define DEMIFLOAT_DESCRIBE(Functor, name, js_name) functors::describe<functors::Functor>(js_name),
  static constexpr std::array all = {DEMIFLOAT_OPERATIONS(DEMIFLOAT_DESCRIBE)};
#undef DEMIFLOAT_DESCRIBE
  return all;
}

void order_mixed_signs(void* out, const void* signed_values, const void* unsigned_values,
                       const void*, std::size_t count) {
  using namespace simd;
  for_each_group<2>(count, [&](std::size_t i) {
    const I64 a = load<I64>(signed_values, i);
    const I64 b = load<I64>(unsigned_values, i);
    // With its top bit set, a is below every b, or b above every a.
    const I64 is_less = as<I64>(((a | b) < 0) | (a < b));
    store(out, i, is_less | (as<I64>(a != b) & 1));
  });
}

}  // namespace demi
