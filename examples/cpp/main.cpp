#include <demifloat/number/describe.hpp>
#include <iostream>

int main() {
  const demi::Half tenth = 0.1;
  std::cout << demi::format(tenth) << " is stored as " << static_cast<float>(tenth) << '\n';
  return tenth.bits() == 0x2E66 ? 0 : 1;
}
