// Single numbers and dtype queries.
#include <emscripten/em_macros.h>

#include "call.hpp"
#include "demifloat/dtype/info.hpp"
#include "demifloat/number/describe.hpp"

namespace demi::bindings {
namespace {

/// JavaScript has already checked that the dtype is a narrow float.
template <class Body> auto with_narrow(int dtype, Body body) {
  switch (static_cast<DType>(dtype)) {
    case DType::float16: return body(Half{});
    case DType::bfloat16: return body(BFloat16{});
    case DType::float8_e4m3fn: return body(Float8E4M3FN{});
    default: return body(Float8E5M2{});
  }
}

void round_scalar(Call& call) {
  const Scalar scalar = call.operand().scalar;
  const DType dtype = call.dtype();
  call.give(scalar.cast(dtype, call.flag()));
}

void format_number(Call& call) {
  const Scalar x = call.number();
  Call::text = x.to_string(call.dtype());
}

void explain_number(Call& call) {
  const double x = call.number();
  const Explanation parts =
      with_narrow(static_cast<int>(call.count()), [x]<class T>(T) { return explain<T>(x); });
  for (const unsigned field : {parts.bits, parts.sign, parts.exponent, parts.mantissa,
                               static_cast<unsigned>(parts.kind)}) {
    call.give(field);
  }
  for (const double field : {parts.value, parts.error, parts.ulp, parts.previous, parts.next}) {
    call.give(field);
  }
}

void can_cast_dtype(Call& call) {
  const DType from = call.dtype();
  const DType to = call.dtype();
  call.give(can_cast(from, to, call.casting()) ? 1 : 0);
}

void promote(Call& call) {
  Promotion promotion;
  for (std::size_t dtypes = call.count(); dtypes > 0; --dtypes) promotion.add(call.dtype());
  while (!call.skips()) call.operand().promote(promotion);
  call.give(static_cast<double>(promotion.result()));
}

void float_info(Call& call) {
  const FloatInfo info = finfo(call.dtype());
  for (const int field : {info.bits, info.exponent_bits, info.mantissa_bits}) call.give(field);
  for (const double field :
       {info.eps, info.max, info.min, info.smallest_normal, info.smallest_subnormal}) {
    call.give(field);
  }
}

void integer_info(Call& call) {
  const IntegerInfo info = iinfo(call.dtype());
  call.give(info.bits);
  call.give(Scalar(info.min));
  call.give(Scalar(info.max));
}

}  // namespace

// These cannot fail, and take less time than embind's wrapper would, so they are plain exports.
extern "C" {

EMSCRIPTEN_KEEPALIVE int to_bits(double x, int dtype, int saturate) {
  return with_narrow(
      dtype, [=]<class T>(T) -> int { return (saturate != 0 ? T::saturated(x) : T(x)).bits(); });
}

EMSCRIPTEN_KEEPALIVE double from_bits(int bits, int dtype) {
  return with_narrow(dtype, [=]<class T>(T) -> double {
    return T::from_bits(static_cast<typename T::Bits>(bits));
  });
}

EMSCRIPTEN_KEEPALIVE double round_to(double x, int dtype, int saturate) {
  return with_narrow(dtype,
                     [=]<class T>(T) -> double { return saturate != 0 ? T::saturated(x) : T(x); });
}
}

EMSCRIPTEN_BINDINGS(numbers) {
  expose<round_scalar>("roundScalar");
  expose<format_number>("format");
  expose<explain_number>("explain");
  expose<can_cast_dtype>("canCast");
  expose<promote>("resultType");
  expose<float_info>("finfo");
  expose<integer_info>("iinfo");
}

}  // namespace demi::bindings
