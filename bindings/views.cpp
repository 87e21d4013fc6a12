// Making, viewing and reading tensors.
#include "call.hpp"
#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/join.hpp"
#include "demifloat/ops/print.hpp"

namespace demi::bindings {
namespace {

void zeros(Call& call) {
  const DType dtype = call.dtype();
  call.give(call.host.allocate(dtype, call.dims()));
}

void lay_out(Call& call) {
  const View all = call.view();
  const std::int64_t offset = call.integer();
  const auto shape = call.optional(&Call::dims);
  call.give(all.with(checked_layout(all.size(), offset, shape, call.optional(&Call::dims))));
}

void reshape_view(Call& call) {
  const View view = call.view();
  call.give(reshape(call.host, view, call.dims()));
}

void transpose(Call& call) {
  const View view = call.view();
  call.give(view.with(call.skips() ? view.layout.transpose() : view.layout.transpose(call.dims())));
}

void broadcast_to(Call& call) {
  const View view = call.view();
  call.give(view.with(view.layout.broadcast_to(call.dims())));
}

void slice(Call& call) {
  const View view = call.view();
  const std::size_t count = call.count();
  const std::span ranges(call.scratch.take<Range>(count), count);
  for (Range& range : ranges) {
    range.start = call.optional(&Call::integer);
    range.stop = call.optional(&Call::integer);
    range.step = call.optional(&Call::integer).value_or(1);
  }
  call.give(view.with(view.layout.slice(ranges)));
}

void select(Call& call) {
  const View view = call.view();
  const std::int64_t axis = call.integer();
  call.give(view.with(view.layout.select(axis, call.integer())));
}

void is_row_major(Call& call) { call.give(call.view().layout.is_row_major() ? 1 : 0); }

void get(Call& call) {
  const View view = call.view();
  call.give(element_at(view, call.dims()));
}

void print(Call& call) { Call::text = to_string(call.view()); }

/// A batch of a JS array's values, which go to the flat `target` from `start` on.
void store_scalars(Call& call) {
  const View target = call.view();
  const bool saturate = call.flag();
  const std::int64_t start = call.integer();
  const std::size_t count = call.count();
  const std::size_t size = item_size(target.dtype);
  std::byte* elements = call.scratch.take(count * size);
  for (std::size_t i = 0; i < count; ++i) {
    call.operand().scalar.store(target.dtype, elements + (i * size), saturate);
  }
  target.storage->write({start * static_cast<std::int64_t>(size), count * size}, elements);
}

class JsParts final : public OperandList {
 public:
  JsParts(Call& call, std::size_t count) : call_(call), count_(count) {}
  [[nodiscard]] std::size_t size() const override { return count_; }
  Operand at(std::size_t index) override {
    describe_part(index);
    call_.rewind();
    return call_.operand();
  }

 private:
  Call& call_;
  std::size_t count_;
};

void join_parts(Call& call) {
  JsParts parts(call, call.count());
  const std::int64_t axis = call.integer();
  call.give(join(call.host, parts, axis, call.flag()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(views) {
  expose<zeros>("zeros");
  expose<lay_out>("layOut");
  expose<reshape_view>("reshape");
  expose<transpose>("transpose");
  expose<broadcast_to>("broadcastTo");
  expose<slice>("slice");
  expose<select>("select");
  expose<is_row_major>("isRowMajor");
  expose<get>("get");
  expose<print>("print");
  expose<store_scalars>("storeScalars");
  expose<join_parts>("join");
}

}  // namespace demi::bindings
