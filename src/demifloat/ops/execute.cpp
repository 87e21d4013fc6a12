#include "demifloat/ops/execute.hpp"

#include "demifloat/tensor/overlap.hpp"
#include "demifloat/tensor/walk.hpp"

namespace demi {
namespace {

constexpr std::int64_t max_small_elements = 4096;

/// Each element once, however the view repeats it.
View copy_unbroadcast(Host& host, const View& source) {
  View distinct = source;
  for (std::size_t axis = 0; axis < source.layout.ndim(); ++axis) {
    if (source.layout.strides[axis] == 0) distinct.layout.shape[axis] = 1;
  }
  const View copy = copy_of(host, distinct);
  return copy.with(copy.layout.broadcast_to(source.shape()));
}

/// Everything is read, and checked, before anything is written, so overlap does not matter.
void run_as_one_tile(Scratch& scratch, Program& program, Value result,
                     std::span<const View> views) {
  const auto count = static_cast<std::size_t>(views[0].size());
  program.finish(scratch, result, count);
  std::array<std::byte*, max_small_views> tiles;
  for (std::size_t i = 0; i < views.size(); ++i) {
    tiles[i] = scratch.take(padded(count) * item_size(views[i].dtype));
    if (i > 0) read_box(Box::all_of(views[i]), tiles[i]);
  }
  write_box(Box::all_of(views[0]), program.run(&tiles[1], tiles[0], count));
}

}  // namespace

void SmallJob::keep(const Program& program, Value result, std::span<const View> views,
                    bool is_new) {
  if (!program_.copy_from(program)) return;
  result_ = result;
  is_new_ = is_new;
  view_count_ = views.size();
  std::copy(views.begin(), views.end(), views_.begin());
}

const View& SmallJob::run(Host& host) {
  View& target = views_[0];
  if (is_new_) target.storage = host.allocate(target.dtype, target.shape()).storage;
  Scratch scratch;
  run_as_one_tile(scratch, program_, result_, {views_.data(), view_count_});
  return target;
}

void execute(Host& host, Scratch& scratch, Program& program, Value result, std::span<View> views,
             bool is_new, SmallJob* job) {
  const View& target = views[0];
  const std::span<View> inputs = views.subspan(1);
  for (View& input : inputs) {
    if (input.shape() != target.shape()) input.layout = input.layout.broadcast_to(target.shape());
  }
  const std::int64_t size = target.size();
  if (size == 0) return;
  // Memory that is lent needs no copying once there is enough of it to pay for a walk.
  const std::int64_t small = target.storage->lend() != nullptr ? 256 : max_small_elements;
  if (size <= small && views.size() <= max_small_views) {
    if (job != nullptr) job->keep(program, result, views, is_new);
    return run_as_one_tile(scratch, program, result, views);
  }

  if (inputs.size() == 1 && program.step_count() == 0 && copy_run(target, inputs[0])) return;

  Walk walk(scratch, views);
  program.finish(result, walk.max_count());
  auto* tiles = scratch.take<const std::byte*>(inputs.size());
  const auto read_inputs = [&] {
    for (std::size_t i = 0; i < inputs.size(); ++i) tiles[i] = walk.read(i + 1);
    return tiles;
  };

  if (!is_new) {
    for (View& input : inputs) {
      if (overlap_of(target, input) == Overlap::partial) input = copy_unbroadcast(host, input);
    }
    if (program.can_fail()) {
      do {
        program.run_checks(read_inputs(), walk.spare(0), walk.count());
      } while (walk.next());
    }
  }
  do {
    walk.write(0, program.run(read_inputs(), walk.destination(0), walk.count()));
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
