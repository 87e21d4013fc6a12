// A chain of kernels that runs block by block, so that what lies between them stays in the cache.
#pragma once

#include <cstdint>

#include "demifloat/dtype/scalar.hpp"
#include "demifloat/kernels/kernel.hpp"
#include "demifloat/kernels/scratch.hpp"

namespace demi {

/// A stream of elements in a program.
struct Value {
  std::uint32_t node = 0;
  DType dtype = DType::bool_;

  /// The same bits under another dtype of the same size.
  [[nodiscard]] Value as(DType other) const { return {node, other}; }
};

/// Built with `input`, `constant` and `apply`; then `finish`ed once; then `run` on each tile.
class Program {
 public:
  explicit Program(Scratch& scratch) : scratch_(&scratch) {}
  /// Empty, and of use only to `copy_from`.
  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() = default;

  /// The elements of the `index`th pointer given to `run`.
  Value input(std::size_t index, DType dtype);
  /// One value repeated.
  Value constant(const Scalar& scalar, DType dtype, bool saturate = false);
  /// A pointer that reaches its kernel as it is.
  Value table(const void* entries);
  Value apply(Kernel kernel, DType result, Value a, Value b = {}, Value c = {});
  /// A kernel that writes nothing, and throws on a value that it refuses among exactly `count`.
  void check(Kernel kernel, Value a, Value b = {}, Value c = {});

  /// Makes room for runs of up to `max_count` elements.
  void finish(Value result, std::size_t max_count) { finish(*scratch_, result, max_count); }
  /// For a copy, which may be finished again in each later call.
  void finish(Scratch& scratch, Value result, std::size_t max_count);

  /// Takes the steps of a program, unless there are too many to hold without its scratch.
  bool copy_from(const Program& other);

  /// Returns where the result lies: `out`, or the input that it is an unchanged copy of.
  /// All buffers are padded to the granule.
  const std::byte* run(const std::byte* const* inputs, std::byte* out, std::size_t count) {
    return run_nodes(count_, inputs, out, count);
  }
  /// Throws where `run` would, and computes no more than that takes.
  void run_checks(const std::byte* const* inputs, std::byte* spare, std::size_t count) {
    run_nodes(checked_count_, inputs, spare, count);
  }

  [[nodiscard]] bool can_fail() const { return checked_count_ > 0; }
  [[nodiscard]] std::int64_t step_count() const;

 private:
  enum class Role : std::uint8_t { input, constant, table, step };

  struct Node {
    Role role;
    std::uint8_t size;     ///< Bytes an element.
    std::uint8_t advance;  ///< `size` where `data` is a whole tile; 0 where it is one block.
    std::array<std::uint32_t, 3> arguments;
    Kernel kernel;
    std::byte* data;
    std::array<std::byte, 16> element;
  };

  Node& append(Role role, std::size_t size);
  const std::byte* run_nodes(std::uint32_t nodes, const std::byte* const* inputs, std::byte* out,
                             std::size_t count);
  [[nodiscard]] Value last(DType dtype) const { return {count_ - 1, dtype}; }

  Scratch* scratch_ = nullptr;
  std::array<Node, 16> first_nodes_;
  Node* nodes_ = first_nodes_.data();
  std::uint32_t capacity_ = first_nodes_.size();
  std::uint32_t count_ = 0;
  std::uint32_t result_ = 0;
  std::size_t block_ = 0;
  /// The nodes up to the last check.
  std::uint32_t checked_count_ = 0;
};

}  // namespace demi
