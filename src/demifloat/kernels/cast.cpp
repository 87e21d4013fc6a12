#include "demifloat/kernels/cast.hpp"

#include "demifloat/dtype/info.hpp"
#include "demifloat/dtype/promotion.hpp"
#include "demifloat/kernels/cast_loops.hpp"
#include "demifloat/kernels/codec.hpp"
#include "demifloat/kernels/operation.hpp"

namespace demi {
namespace {

using namespace cast_loops;
using enum DType;

template <class From, std::size_t Size> constexpr Kernel resize_kernel() {
  if constexpr (!std::is_integral_v<From> || std::is_same_v<From, bool> || sizeof(From) == Size) {
    return nullptr;
  } else if constexpr (sizeof(From) > Size) {
    return resize<std::make_unsigned_t<From>, UnsignedOfSize<Size>>;
  } else {
    return resize<From, SignedOfSize<Size>>;
  }
}

constexpr auto resize_kernels = per_dtype([]<class T>() {
  return std::array{resize_kernel<T, 1>(), resize_kernel<T, 2>(), resize_kernel<T, 4>(),
                    resize_kernel<T, 8>()};
});

constexpr auto clamp_kernels = per_dtype([]<class T>() -> Kernel {
  if constexpr (is_complex_element<T>) {
    return on_both_parts<clamp<typename T::value_type>>;
  } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    return clamp<T>;
  }
  return nullptr;
});

Value clamp_to(Program& program, Value value, const Scalar& low, const Scalar& high) {
  const Value lowest = program.constant(low, value.dtype, /*saturate=*/true);
  const Value highest = program.constant(high, value.dtype, /*saturate=*/true);
  return program.apply(clamp_kernels[index_of(value.dtype)], value.dtype, value, lowest, highest);
}

Value clamp_to_range(Program& program, Value value, DType target) {
  if (dtypes::integer.has(target)) {
    return clamp_to(program, value, iinfo(target).min, iinfo(target).max);
  }
  const double max = traits(target).max;
  if (!dtypes::complex.has(value.dtype)) return clamp_to(program, value, -max, max);
  return clamp_to(program, value, std::complex(-max, -max), std::complex(max, max));
}

Value between_integers(Program& program, Value value, DType to, bool saturate) {
  if (saturate && !is_exact_cast(value.dtype, to)) value = clamp_to_range(program, value, to);
  const Kernel kernel = resize_kernels[index_of(value.dtype)][std::countr_zero(item_size(to))];
  return kernel == nullptr ? value.as(to) : program.apply(kernel, to, value);
}

template <class From> Kernel integer64_to_float(DType to) {
  if (to == float32) return convert_each<From, float, nearest<From, float>>;
  return convert_each<From, double, nearest<From, double>>;
}

/// To float32 or float64.
Value to_wide_float(Program& program, Value value, DType to) {
  if (dtypes::narrow_float.has(value.dtype)) {
    value = program.apply(decode_kernel(value.dtype), float32, value);
  } else if (item_size(value.dtype) < 4) {
    value = between_integers(program, value, int32, false);
  }
  if (value.dtype == to) return value;
  const Kernel kernel = [&]() -> Kernel {
    switch (value.dtype) {
      case int32: return to == float32 ? convert_lanes<std::int32_t, float> : promote<std::int32_t>;
      case uint32:
        return to == float32 ? convert_lanes<std::uint32_t, float> : promote<std::uint32_t>;
      case int64: return integer64_to_float<std::int64_t>(to);
      case uint64: return integer64_to_float<std::uint64_t>(to);
      case float32: return promote<float>;
      default: return demote_doubles;
    }
  }();
  return program.apply(kernel, to, value);
}

Value to_narrow_float(Program& program, Value value, DType to, bool saturate) {
  // An integer that float32 would round is past the end of a narrow float whose range is this
  // short.
  const bool overflows_first = dtypes::integer.has(value.dtype) && traits(to).max < 0x1p23;
  if (is_exact_cast(value.dtype, float32) || overflows_first) {
    value = to_wide_float(program, value, float32);
  } else {
    if (value.dtype == int64 || value.dtype == uint64) {
      value = program.apply(value.dtype == int64
                                ? convert_each<std::int64_t, double, to_odd_double<std::int64_t>>
                                : convert_each<std::uint64_t, double, to_odd_double<std::uint64_t>>,
                            float64, value);
    }
    value = program.apply(demote_to_odd_kernel, float32, to_wide_float(program, value, float64));
  }
  return program.apply(encode_kernel(to, saturate), to, value);
}

template <class To>
constexpr Kernel truncate_to = convert_each<double, To, truncate_saturating<To, double>>;

Value float_to_integer(Program& program, Value value, DType to, bool saturate) {
  const bool is_small = value.dtype != float64 && is_exact_cast(to, int32);
  value = to_wide_float(program, value, is_small ? float32 : float64);
  if (!saturate) {
    program.check(is_small ? check_fits<float> : check_fits<double>, value,
                  program.table(&traits(to)));
  }
  if (is_small) {
    return between_integers(program, program.apply(truncate_floats, int32, value), to, saturate);
  }
  if (to == int64) return program.apply(truncate_to<std::int64_t>, to, value);
  if (to == uint64) return program.apply(truncate_to<std::uint64_t>, to, value);
  if (saturate) value = clamp_to_range(program, value, to);
  return between_integers(program, program.apply(truncate_doubles, int32, value), to, false);
}

Value to_complex(Program& program, Value value, DType to, bool saturate) {
  if (!dtypes::complex.has(value.dtype)) {
    return program.apply(to == complex64 ? add_zero_imaginary<float> : add_zero_imaginary<double>,
                         to, cast(program, value, component_of(to), saturate));
  }
  if (value.dtype != to) {
    value = program.apply(
        to == complex64 ? on_both_parts<demote_doubles> : on_both_parts<promote<float>>, to, value);
  }
  return saturate ? clamp_to_range(program, value, to) : value;
}

Value is_nonzero(Program& program, Value value) {
  const Kernel differs = operation(Op::ne).kernel_for(value.dtype);
  return program.apply(differs, bool_, value, program.constant(0, value.dtype));
}

}  // namespace

Value cast(Program& program, Value value, DType to, bool saturate) {
  if (value.dtype == to && (!saturate || !traits(to).has_infinity)) return value;
  if (to == bool_) return is_nonzero(program, value);
  if (value.dtype == bool_) value = value.as(uint8);
  if (dtypes::complex.has(to)) return to_complex(program, value, to, saturate);
  if (dtypes::complex.has(value.dtype)) throw_complex_to_real(to);
  if (dtypes::narrow_float.has(to)) return to_narrow_float(program, value, to, saturate);
  if (dtypes::wide_float.has(to)) {
    value = to_wide_float(program, value, to);
    return saturate ? clamp_to_range(program, value, to) : value;
  }
  if (dtypes::floating.has(value.dtype)) return float_to_integer(program, value, to, saturate);
  return between_integers(program, value, to, saturate);
}

Value normalised(Program& program, Value stored) {
  return stored.dtype == bool_ ? is_nonzero(program, stored.as(uint8)) : stored;
}

Value swap_bytes(Program& program, Value value) {
  const Kernel kernel = [&]() -> Kernel {
    if (value.dtype == complex64) return on_both_parts<reverse_bytes<4>>;
    switch (item_size(value.dtype)) {
      case 2: return reverse_bytes<2>;
      case 4: return reverse_bytes<4>;
      case 8: return reverse_bytes<8>;
      case 16: return on_both_parts<reverse_bytes<8>>;
      default: return nullptr;
    }
  }();
  return kernel == nullptr ? value : program.apply(kernel, value.dtype, value);
}

}  // namespace demi
