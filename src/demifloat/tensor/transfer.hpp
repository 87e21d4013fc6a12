// Moving a box of a view's elements between its storage and a tile, in as few crossings as
// possible.
#pragma once

#include "demifloat/tensor/storage.hpp"

namespace demi {

/// The part of a view that has this `shape` and starts at element `offset` of its storage.
/// It is not empty, and its tile holds its elements in row-major order.
struct Box {
  const View& view;
  std::int64_t offset;
  const Dims& shape;

  static Box all_of(const View& view) { return {view, view.layout.offset, view.shape()}; }
};

void read_box(const Box& box, std::byte* tile);
void write_box(const Box& box, const std::byte* tile);

/// Copies between views of one dtype and shape without a tile, if each is a single run of bytes.
bool copy_run(const View& to, const View& from);

/// The box where it lies, if its storage lends memory in which it already is a tile; else null.
std::byte* lend_box(const Box& box);

}  // namespace demi
