// Kernels that refuse the operands for which an integer operation has no answer.
#pragma once

#include "demifloat/dtype/error.hpp"
#include "demifloat/kernels/functors/functor.hpp"

namespace demi::functors {

/// Throws if `Rule::refuses` any of exactly `count` values.
template <class Rule, class T>
void check_each(void*, const void* values, const void*, const void*, std::size_t count) {
  using V = Vec<T>;
  const std::size_t whole_vectors = count / lane_count<V>;
  Signed<V> refused = {};
  for_each_group<1>(whole_vectors, [&](std::size_t i) {
    refused |= as<Signed<V>>(Rule::refuses(load<V>(values, i)));
  });
  bool fails = any(refused);
  for_each_group<1>(count % lane_count<V>, [&](std::size_t i) {
    fails |= Rule::refuses(load<T>(values, (whole_vectors * lane_count<V>)+i));
  });
  if (fails) throw_range_error(Rule::message);
}

template <class Rule>
inline constexpr auto checks_of = per_dtype([]<class T>() -> Kernel {
  if constexpr (Rule::applies_to.has(dtype_of<T>)) return check_each<Rule, T>;
  return nullptr;
});

}  // namespace demi::functors
