// The tensor of the C++ interface: a view that keeps its memory alive.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "demifloat/ops/convert.hpp"
#include "demifloat/tensor/memory.hpp"

namespace demi {

class Argument;

struct CastOptions {
  /// 'unsafe' for `astype` and 'same_kind' for `assign` unless it is given.
  std::optional<Casting> casting = std::nullopt;
  bool saturate = false;
};

/// Copies and views of a Tensor share its elements; `astype` makes new ones.
class Tensor {
 public:
  static Tensor zeros(const Dims& shape, DType dtype = DType::float64);
  static Tensor full(const Dims& shape, const Scalar& value, DType dtype = DType::float64);

  /// A copy of the values. The shape may hold one -1.
  template <class T> static Tensor from(std::span<const T> values, const Dims& shape = {-1}) {
    Tensor tensor = zeros(resolve_shape(shape, std::ssize(values)), dtype_of<T>);
    std::copy(values.begin(), values.end(), tensor.data<T>().begin());
    return tensor;
  }
  template <class T> static Tensor from(std::initializer_list<T> values, const Dims& shape = {-1}) {
    return from(std::span<const T>(values), shape);
  }

  /// A view of memory that the caller keeps alive. Strides and the offset count elements.
  template <class T>
  static Tensor from_buffer(std::span<T> memory, const std::optional<Dims>& shape = std::nullopt,
                            const std::optional<Dims>& strides = std::nullopt,
                            std::int64_t offset = 0) {
    auto storage = std::make_shared<MemoryStorage>(std::as_writable_bytes(memory).data());
    return {
        storage,
        {storage.get(), dtype_of<T>, checked_layout(std::ssize(memory), offset, shape, strides)}};
  }

  /// Takes over a result that `host` allocated. Any other result is a view of `source`'s memory.
  Tensor(const MemoryHost& host, const View& result, const Tensor* source = nullptr);

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] DType dtype() const { return view_.dtype; }
  [[nodiscard]] const Dims& shape() const { return view_.layout.shape; }
  [[nodiscard]] const Dims& strides() const { return view_.layout.strides; }
  [[nodiscard]] std::size_t ndim() const { return view_.layout.ndim(); }
  [[nodiscard]] std::int64_t size() const { return view_.size(); }

  /// The elements where they lie. The tensor must be row-major, and T its dtype.
  template <class T> [[nodiscard]] std::span<T> data() const {
    return {static_cast<T*>(first_element(dtype_of<std::remove_const_t<T>>)),
            static_cast<std::size_t>(size())};
  }
  /// One element, converted to T.
  template <class T> [[nodiscard]] T get(const Dims& index = {}) const {
    return element_at(view_, index).as<T>();
  }
  /// The elements in row-major order, converted to T.
  template <class T> [[nodiscard]] std::vector<T> to_vector() const {
    const Tensor copy = astype(dtype_of<T>);
    const std::span<T> values = copy.data<T>();
    return {values.begin(), values.end()};
  }
  [[nodiscard]] std::string to_string() const;

  [[nodiscard]] Tensor contiguous() const;
  /// A view where the strides allow one, else a copy.
  [[nodiscard]] Tensor reshape(const Dims& shape) const;
  [[nodiscard]] Tensor transpose() const { return with(view_.layout.transpose()); }
  [[nodiscard]] Tensor transpose(const Dims& axes) const {
    return with(view_.layout.transpose(axes));
  }
  [[nodiscard]] Tensor broadcast_to(const Dims& shape) const {
    return with(view_.layout.broadcast_to(shape));
  }
  [[nodiscard]] Tensor slice(const std::vector<Range>& ranges) const {
    return with(view_.layout.slice(ranges));
  }
  [[nodiscard]] Tensor select(std::int64_t axis, std::int64_t index) const {
    return with(view_.layout.select(axis, index));
  }

  [[nodiscard]] Tensor astype(DType dtype, const CastOptions& options = {}) const;
  /// Broadcasts and converts `source` into these elements.
  const Tensor& assign(const Argument& source, const CastOptions& options = {}) const;  // NOLINT

 private:
  Tensor(std::shared_ptr<Storage> storage, const View& view)
      : storage_(std::move(storage)), view_(view) {}

  [[nodiscard]] Tensor with(const Layout& layout) const { return {storage_, view_.with(layout)}; }
  [[nodiscard]] void* first_element(DType expected) const;

  std::shared_ptr<Storage> storage_;
  View view_;
};

/// A parameter that takes a Tensor or a weak scalar. It must not outlive the call.
class Argument : public Operand {
 public:
  Argument(const Tensor& tensor) : Operand{tensor.view(), false} {}
  Argument(const std::convertible_to<Scalar> auto& value) : Operand{{}, value} {}
};

Tensor concat(const std::vector<Tensor>& parts, std::int64_t axis = 0);
Tensor stack(const std::vector<Tensor>& parts, std::int64_t axis = 0);

}  // namespace demi
