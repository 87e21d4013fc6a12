// The kernels that casts between the wide dtypes are chained from.
#pragma once

#include "demifloat/dtype/scalar.hpp"
#include "demifloat/kernels/kernel.hpp"
#include "demifloat/simd/intrinsics.hpp"

namespace demi::cast_loops {

using namespace simd;

/// Between integers of any two sizes: extends by the sign of `From`, or keeps the low bytes.
template <class From, class To>
void resize(void* out, const void* in, const void*, const void*, std::size_t count) {
  constexpr std::size_t width = vector_bytes / std::min(sizeof(From), sizeof(To));
  using Source [[gnu::vector_size(width * sizeof(From))]] = From;
  using Target [[gnu::vector_size(width * sizeof(To))]] = To;
  constexpr std::size_t turns = sizeof(Source) + sizeof(Target) > 48 ? 1 : 2;
  for_each_group<width, turns>(count, [&](std::size_t i) {
    Source source;
    std::memcpy(&source, static_cast<const std::byte*>(in) + (i * sizeof(Source)), sizeof(Source));
    const Target target = __builtin_convertvector(source, Target);
    std::memcpy(static_cast<std::byte*>(out) + (i * sizeof(Target)), &target, sizeof(Target));
  });
}

template <class From, class To>
void convert_lanes(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<lane_count<Vec<To>>, 4>(count, [&](std::size_t i) {
    store(out, i, __builtin_convertvector(load<Vec<From>>(in, i), Vec<To>));
  });
}

/// From float, int32 or uint32 to double.
template <class From>
void promote(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<4, 4>(count, [&](std::size_t i) {
    const auto v = load<Vec<From>>(in, i);
    store(out, 2 * i, promote_low(v));
    store(out, (2 * i) + 1, promote_high(v));
  });
}

inline void demote_doubles(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<4, 4>(count, [&](std::size_t i) {
    store(out, i, demote(load<F64>(in, 2 * i), load<F64>(in, (2 * i) + 1)));
  });
}

template <class From, class To> To nearest(From value) { return static_cast<To>(value); }

/// Exact up to 2^53. Beyond it, bit 11 records whether any bit below it was set.
template <class From> double to_odd_double(From value) {
  const auto word = static_cast<std::uint64_t>(value);
  const auto rough = static_cast<double>(value);
  const std::uint64_t sticky = (word | ((word & 0x7FF) + 0x7FF)) & ~std::uint64_t{0x7FF};
  return std::abs(rough) < 0x1p53 ? rough : static_cast<double>(static_cast<From>(sticky));
}

/// For the 64-bit integers, which have no vector conversions.
template <class From, class To, To (*Convert)(From)>
void convert_each(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<1, 2>(count, [&](std::size_t i) { store(out, i, Convert(load<From>(in, i))); });
}

inline void truncate_floats(void* out, const void* in, const void*, const void*,
                            std::size_t count) {
  for_each_group<4, 4>(
      count, [&](std::size_t i) { store(out, i, truncate_saturating(load<F32>(in, i))); });
}

/// To int32 or uint32, for doubles within their range, or NaN, which gives 0.
inline void truncate_doubles(void* out, const void* in, const void*, const void*,
                             std::size_t count) {
  const auto whole = [](F64 v) { return zero_unless(v == v, simd::trunc(v)); };  // NOLINT
  for_each_group<4, 2>(count, [&](std::size_t i) {
    store(out, i, low_words(whole(load<F64>(in, 2 * i)), whole(load<F64>(in, (2 * i) + 1))));
  });
}

/// `low` and `high` are constants. NaN stays.
template <class T>
void clamp(void* out, const void* in, const void* low, const void* high, std::size_t count) {
  using V = Vec<T>;
  const V lowest = load<V>(low);
  const V highest = load<V>(high);
  for_each_group<lane_count<V>, 2>(
      count, [&](std::size_t i) { store(out, i, min(max(load<V>(in, i), lowest), highest)); });
}

/// Refuses floats whose whole part is not a value of the dtype whose traits `target` points to.
template <class T>
void check_fits(void*, const void* in, const void* target, const void*, std::size_t count) {
  using V = Vec<T>;
  const auto* type = static_cast<const DTypeTraits*>(target);
  const auto end = static_cast<T>(type->max + 1);
  const V above = splat<V>(end);
  const V lowest = splat<V>(type->kind == Kind::signed_integer ? -end : 0);
  const std::size_t whole_vectors = count / granule * granule;
  auto all_fit = ~Signed<V>{};
  for_each_group<lane_count<V>, 2>(whole_vectors, [&](std::size_t i) {
    const V v = load<V>(in, i);
    all_fit &= as<Signed<V>>((simd::trunc(v) >= lowest) & (v < above));
  });
  for (std::size_t i = any(~all_fit) ? 0 : whole_vectors; i < count; ++i) {
    const T x = load<T>(in, i);
    if (!(std::trunc(x) >= lowest[0] && x < end)) {
      throw_does_not_fit(x, static_cast<DType>(type - dtype_traits.data()));
    }
  }
}

template <class T>
void add_zero_imaginary(void* out, const void* in, const void*, const void*, std::size_t count) {
  using V = Vec<T>;
  for_each_group<lane_count<V>>(count, [&](std::size_t i) {
    const V v = load<V>(in, i);
    store(out, 2 * i, zip_low(v, V{}));
    store(out, (2 * i) + 1, zip_high(v, V{}));
  });
}

template <std::size_t Size> struct ReverseWithin {
  static constexpr int of(std::size_t i, std::size_t) { return static_cast<int>(i ^ (Size - 1)); }
};

template <std::size_t Size>
void reverse_bytes(void* out, const void* in, const void*, const void*, std::size_t count) {
  for_each_group<vector_bytes / Size, 2>(count, [&](std::size_t i) {
    const U8 v = load<U8>(in, i);
    store(out, i, shuffle<ReverseWithin<Size>>(v, v));
  });
}

}  // namespace demi::cast_loops
