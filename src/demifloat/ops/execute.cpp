#include "demifloat/ops/execute.hpp"

#include "demifloat/tensor/overlap.hpp"
#include "demifloat/tensor/walk.hpp"

namespace demi {
namespace {

/// Each element once, however the view repeats it.
View copy_unbroadcast(Host& host, const View& source) {
  View distinct = source;
  for (std::size_t axis = 0; axis < source.layout.ndim(); ++axis) {
    if (source.layout.strides[axis] == 0) distinct.layout.shape[axis] = 1;
  }
  const View copy = copy_of(host, distinct);
  return copy.with(copy.layout.broadcast_to(source.shape()));
}

}  // namespace

void execute(Host& host, Scratch& scratch, Program& program, Value result, std::span<View> views,
             bool is_new) {
  const View& target = views[0];
  const std::span<View> inputs = views.subspan(1);
  for (View& input : inputs) {
    if (input.shape() != target.shape()) input.layout = input.layout.broadcast_to(target.shape());
  }
  const std::int64_t size = target.size();
  if (size == 0) return;

  Walk walk(scratch, views);
  program.finish(result, walk.max_count());
  auto* tiles = scratch.take<const std::byte*>(inputs.size());
  const auto run = [&](std::byte* out) {
    for (std::size_t i = 0; i < inputs.size(); ++i) tiles[i] = walk.read(i + 1);
    return program.run(tiles, out, walk.count());
  };

  // A single tile that is copied in and out is all read, and checked, before any of it is written.
  const bool writes_early =
      size > static_cast<std::int64_t>(walk.max_count()) || target.storage->lend() != nullptr;
  if (!is_new && writes_early) {
    for (View& input : inputs) {
      if (overlap_of(target, input) == Overlap::partial) input = copy_unbroadcast(host, input);
    }
    if (program.can_fail()) {
      do {
        run(walk.spare(0));
      } while (walk.next());
    }
  }
  do {
    walk.write(0, run(walk.destination(0)));
  } while (walk.next());
}

View copy_of(Host& host, const View& source) {
  const View copy = host.allocate(source.dtype, source.shape());
  Scratch scratch;
  Program program(scratch);
  std::array views = {copy, source};
  execute(host, scratch, program, program.input(0, source.dtype), views, /*is_new=*/true);
  return copy;
}

}  // namespace demi
