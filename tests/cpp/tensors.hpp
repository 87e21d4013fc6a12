// Making and checking small tensors.
#pragma once

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "demifloat/demifloat.hpp"
#include "reference.hpp"

namespace demi::test {

inline std::vector<DType> every_dtype() {
  std::vector<DType> all;
  all.reserve(dtype_count);
  for (std::size_t i = 0; i < dtype_count; ++i) all.push_back(static_cast<DType>(i));
  return all;
}

/// The int32 values 0, 1, 2... in this shape.
inline Tensor counting(const Dims& shape) {
  Tensor tensor = Tensor::zeros(shape, DType::int32);
  std::iota(tensor.data<int>().begin(), tensor.data<int>().end(), 0);
  return tensor;
}

/// Whether a tensor has this dtype and, in row-major order, these real values.
inline ::testing::AssertionResult holds(const Tensor& tensor, DType dtype,
                                        const std::vector<double>& values) {
  const auto got = tensor.to_vector<std::complex<double>>();
  const auto matches = [](std::complex<double> a, double b) {
    return same(a.real(), b) && a.imag() == 0;
  };
  if (tensor.dtype() == dtype &&
      std::equal(got.begin(), got.end(), values.begin(), values.end(), matches)) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "got " << tensor.to_string() << ", not " << name_of(dtype)
                                       << ' ' << ::testing::PrintToString(values);
}

}  // namespace demi::test
