#include "demifloat/kernels/program.hpp"

#include <algorithm>

#include "demifloat/kernels/rearrange.hpp"

namespace demi {
namespace {

// Half of the first-level cache of most processors, which leaves room for the tiles streaming by.
constexpr std::size_t block_bytes = 16 << 10;
// Below this the calls cost more than the cache saves, so only a huge expression goes lower.
constexpr std::size_t short_block = 256;

std::size_t block_length(std::size_t bytes_per_element) {
  if (bytes_per_element * short_block > Scratch::capacity / 8) return granule;
  return std::max(short_block, std::bit_floor(block_bytes / bytes_per_element));
}

}  // namespace

Program::Node& Program::append(Role role, std::size_t size) {
  if (count_ == capacity_) {
    capacity_ *= 4;
    Node* larger = scratch_->take<Node>(capacity_);
    std::copy_n(nodes_, count_, larger);
    nodes_ = larger;
  }
  Node& node = nodes_[count_++];
  node.role = role;
  node.size = static_cast<std::uint8_t>(size);
  node.advance = 0;
  node.data = nullptr;
  return node;
}

Value Program::input(std::size_t index, DType dtype) {
  Node& node = append(Role::input, item_size(dtype));
  node.advance = node.size;
  node.arguments[0] = static_cast<std::uint32_t>(index);
  return last(dtype);
}

Value Program::constant(const Scalar& scalar, DType dtype, bool saturate) {
  scalar.store(dtype, append(Role::constant, item_size(dtype)).element.data(), saturate);
  return last(dtype);
}

Value Program::table(const void* entries) {
  // Only a step's own node is ever written through `data`.
  append(Role::table, 0).data = static_cast<std::byte*>(const_cast<void*>(entries));  // NOLINT
  return last(DType::uint8);
}

Value Program::apply(Kernel kernel, DType result, Value a, Value b, Value c) {
  Node& node = append(Role::step, item_size(result));
  node.kernel = kernel;
  node.arguments = {a.node, b.node, c.node};
  return last(result);
}

void Program::check(Kernel kernel, Value a, Value b, Value c) {
  apply(kernel, DType::bool_, a, b, c);
  checked_count_ = count_;
}

std::int64_t Program::step_count() const {
  return std::count_if(nodes_, nodes_ + count_,
                       [](const Node& node) { return node.role == Role::step; });
}

bool Program::copy_from(const Program& other) {
  if (other.count_ > first_nodes_.size()) return false;
  count_ = other.count_;
  std::copy_n(other.nodes_, count_, nodes_);
  return true;
}

void Program::finish(Scratch& scratch, Value result, std::size_t max_count) {
  result_ = result.node;
  std::size_t bytes_per_element = 0;
  for (std::uint32_t i = 0; i < count_; ++i) {
    if (nodes_[i].role != Role::input && i != result_) bytes_per_element += nodes_[i].size;
  }
  const std::size_t tile = padded(max_count);
  const bool needs_no_blocks = bytes_per_element * tile <= block_bytes;
  block_ = needs_no_blocks ? tile : std::min(tile, block_length(bytes_per_element));

  for (std::uint32_t i = 0; i < count_; ++i) {
    Node& node = nodes_[i];
    if (node.role == Role::input || node.role == Role::table) continue;
    if (i == result_) node.advance = node.size;
    if (i == result_ && node.role == Role::step) continue;
    const std::size_t length = i == result_ ? tile : block_;
    node.data = scratch.take(length * node.size);
    if (node.role == Role::constant) fill(node.data, node.element.data(), node.size, length);
  }
}

const std::byte* Program::run_nodes(std::uint32_t nodes, const std::byte* const* inputs,
                                    std::byte* out, std::size_t count) {
  Node* const end = nodes_ + nodes;
  if (nodes_[result_].role == Role::step) nodes_[result_].data = out;
  for (std::size_t start = 0; start < count; start += block_) {
    const auto at = [start](const Node& node) { return node.data + (start * node.advance); };
    const std::size_t length = std::min(block_, count - start);
    for (Node* node = nodes_; node != end; ++node) {
      const auto& arguments = node->arguments;
      if (node->role == Role::step) {
        node->kernel(at(*node), at(nodes_[arguments[0]]), at(nodes_[arguments[1]]),
                     at(nodes_[arguments[2]]), length);
      } else if (node->role == Role::input) {
        node->data = const_cast<std::byte*>(inputs[arguments[0]]);  // NOLINT: as in `table`.
      }
    }
  }
  return nodes_[result_].data;
}

}  // namespace demi
