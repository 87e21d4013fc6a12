#include "recent_calls.hpp"

#include <memory>

namespace demi::bindings {
namespace {

constexpr std::size_t max_arguments = 64;
constexpr unsigned index_bits = 6;

/// Arguments name arrays by slot, and a slot's storage object never moves, so equal arguments mean
/// an equal plan whatever arrays the slots hold.
struct Recent {
  Planner planner = nullptr;
  std::size_t count = 0;
  std::array<std::uint64_t, max_arguments> arguments;
  SmallJob job;
};

Recent& recent_for(std::span<const double> arguments) {
  static std::array<std::unique_ptr<Recent>, 1U << index_bits> recents;
  std::uint64_t hash = 0;
  for (const double argument : arguments)
    hash = std::rotl(hash, 7) + simd::as<std::uint64_t>(argument);
  auto& recent = recents[((hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15) >> (64 - index_bits)];
  if (!recent) recent = std::make_unique<Recent>();
  return *recent;
}

}  // namespace

void run_remembering(Planner planner, Call& call) {
  const std::span<const double> arguments = Call::arguments();
  if (arguments.size() > max_arguments) return planner(call, nullptr);
  Recent& recent = recent_for(arguments);
  // By their bits, so that NaN equals itself and -0 differs from 0.
  std::uint64_t differences = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto bits = simd::as<std::uint64_t>(arguments[i]);
    differences |= std::exchange(recent.arguments[i], bits) ^ bits;
  }
  if (differences == 0 && recent.count == arguments.size() && recent.planner == planner &&
      recent.job.is_planned()) {
    return call.give(recent.job.run(call.host));
  }
  recent.planner = planner;
  recent.count = arguments.size();
  recent.job.clear();
  planner(call, &recent.job);
}

}  // namespace demi::bindings
