// Stores weights in half precision, and computes with them where they lie.
#include <demifloat/demifloat.hpp>
#include <iostream>
#include <vector>

int main() {
  const std::vector<float> weights{0.1F, -2.5F, 1e-7F, 70000};
  std::vector<demi::Half> stored(weights.size());
  demi::encode(std::span(weights), std::span(stored), {.saturate = true});

  const auto matrix = demi::Tensor::from_buffer(std::span(stored), demi::Dims{2, 2});
  const demi::Tensor mask = (1 - matrix) / 2 < 0;
  std::cout << matrix << '\n' << mask << '\n';

  const bool is_right = stored[0].bits() == 0x2E66 && stored[3] == 65504 &&
                        mask.to_vector<bool>() == std::vector{false, false, false, true};
  return is_right ? 0 : 1;
}
