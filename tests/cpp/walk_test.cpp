// Random strided views against an element-by-element model.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "demifloat/ops/convert.hpp"
#include "demifloat/ops/elementwise.hpp"
#include "demifloat/tensor/memory.hpp"

namespace demi::test {
namespace {

enum class Access : std::uint8_t { lent, copied, copied_and_shared };

/// Storage that can also behave as JavaScript's does, where every tile is copied in and out.
class TestStorage : public MemoryStorage {
 public:
  TestStorage(void* bytes, Access access)
      : MemoryStorage(static_cast<std::byte*>(bytes)), access_(access) {}

  [[nodiscard]] std::byte* lend() const override {
    return access_ == Access::lent ? MemoryStorage::lend() : nullptr;
  }
  [[nodiscard]] bool is_shared() const override { return access_ != Access::copied; }

 private:
  Access access_;
};

/// Each element's offset, in row-major order.
std::vector<std::size_t> offsets_of(const Layout& layout) {
  std::vector<std::size_t> offsets{static_cast<std::size_t>(layout.offset)};
  for (std::size_t axis = 0; axis < layout.ndim(); ++axis) {
    std::vector<std::size_t> finer;
    for (const std::size_t offset : offsets) {
      for (std::int64_t i = 0; i < layout.shape[axis]; ++i) {
        finer.push_back(offset + static_cast<std::size_t>(i * layout.strides[axis]));
      }
    }
    offsets = std::move(finer);
  }
  return offsets;
}

template <class T> class Walk : public ::testing::Test {
 protected:
  template <class Item> Item pick(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }

  /// Axes in any order and direction, with gaps, starting at offset 0.
  Layout random_layout(const Dims& shape, bool may_broadcast) {
    std::vector<std::size_t> axes(shape.size());
    std::iota(axes.rbegin(), axes.rend(), 0);
    if (pick({true, false})) std::shuffle(axes.begin(), axes.end(), random_);
    Layout layout = {0, shape, Dims::filled(shape.size(), 0)};
    std::int64_t step = pick({1, 1, 1, 2, 3, shape.product() < 5000 ? 50 : 4});
    for (const std::size_t axis : axes) {
      if (may_broadcast && pick({true, false, false, false, false})) continue;
      layout.strides[axis] = step * pick({1, 1, 1, -1});
      if (layout.strides[axis] < 0) layout.offset += (shape[axis] - 1) * step;
      step = (step * shape[axis]) + pick({0, 0, 1, 5});
    }
    return layout;
  }

  /// Ends with the last element that is used, so the sanitizers see any step past it.
  std::vector<T> memory_for(std::initializer_list<Layout> layouts) {
    std::size_t last = 0;
    for (const Layout& layout : layouts) {
      for (const std::size_t offset : offsets_of(layout)) last = std::max(last, offset);
    }
    std::vector<T> memory(last + 1);
    for (T& value : memory) value = static_cast<T>(static_cast<float>(random_() % 100));
    return memory;
  }

  /// Calls `check(shape, access)` for shapes on both sides of vector, tile and block borders.
  template <class Check> void for_each_case(Check check) {
    const std::vector<Dims> shapes{{},        {1},       {31},       {32},        {33},
                                   {8193},    {32771},   {2, 3},     {16, 17},    {1, 64, 1},
                                   {3, 9001}, {9001, 3}, {257, 259}, {7, 33, 65}, {2, 3, 2, 5, 4}};
    for (const Dims& shape : shapes) {
      for (int turn = 0; turn < (shape.product() < 1000 ? 30 : 3); ++turn) {
        SCOPED_TRACE(::testing::PrintToString(std::vector(shape.begin(), shape.end())) + " turn " +
                     std::to_string(turn));
        check(shape, static_cast<Access>(turn % 3));
      }
    }
  }

  /// Adds two views into a third, and checks all of `target`: the gaps must stay as they were.
  static void expect_adds(std::vector<T>& source, const Layout& a, const Layout& b,
                          std::vector<T>& target, const Layout& sum, Access access) {
    const std::array offsets{offsets_of(a), offsets_of(b), offsets_of(sum)};
    std::vector<T> expected = target;
    for (std::size_t i = 0; i < offsets[2].size(); ++i) {
      expected[offsets[2][i]] = static_cast<T>(source[offsets[0][i]] + source[offsets[1][i]]);
    }
    TestStorage from(source.data(), access);
    TestStorage to(target.data(), access);
    const std::array<Operand, 2> operands{Operand{{&from, dtype_of<T>, a}, false},
                                          Operand{{&from, dtype_of<T>, b}, false}};
    const Out out = {{&to, dtype_of<T>, sum}};
    MemoryHost host;
    evaluate(host, std::array<Token, 3>{0, 1, token_of(Op::add)}, operands, &out);
    EXPECT_TRUE(target == expected);
  }

 private:
  std::mt19937 random_{static_cast<std::uint32_t>(sizeof(T))};
};

using ElementSizes = ::testing::Types<std::uint8_t, Half, float, double, std::complex<double>>;
TYPED_TEST_SUITE(Walk, ElementSizes, );

TYPED_TEST(Walk, VisitsEachElementOfAnyLayouts) {
  this->for_each_case([&](const Dims& shape, Access access) {
    const Layout a = this->random_layout(shape, true);
    const Layout b = this->random_layout(shape, true);
    const Layout sum = this->random_layout(shape, false);
    auto source = this->memory_for({a, b});
    auto target = this->memory_for({sum});
    this->expect_adds(source, a, b, target, sum, access);
  });
}

TYPED_TEST(Walk, ActsAsIfOverlappingInputsWereCopiedFirst) {
  this->for_each_case([&](const Dims& shape, Access access) {
    Layout a = this->random_layout(shape, false);
    const Layout b = this->pick({true, false}) ? a : this->random_layout(shape, true);
    Layout sum = a;
    sum.offset += this->pick({0, 0, 1, 33});
    a.offset += this->pick({0, 0, 1, 2});
    auto memory = this->memory_for({a, b, sum});
    this->expect_adds(memory, a, b, memory, sum, access);
  });
}

TYPED_TEST(Walk, CopiesWithoutComputing) {
  this->for_each_case([&](const Dims& shape, Access access) {
    const Layout from = this->random_layout(shape, true);
    const Layout to = this->random_layout(shape, false);
    auto memory = this->memory_for({from, to});
    auto expected = memory;
    const std::array offsets{offsets_of(from), offsets_of(to)};
    for (std::size_t i = 0; i < offsets[1].size(); ++i) {
      expected[offsets[1][i]] = memory[offsets[0][i]];
    }
    TestStorage storage(memory.data(), access);
    MemoryHost host;
    assign(host, {&storage, dtype_of<TypeParam>, to},
           {{&storage, dtype_of<TypeParam>, from}, false}, {});
    EXPECT_TRUE(memory == expected);
  });
}

}  // namespace
}  // namespace demi::test
