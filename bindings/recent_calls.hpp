// Skips the planning of a small call that has the same arguments as a recent one.
#pragma once

#include "call.hpp"
#include "demifloat/ops/execute.hpp"

namespace demi::bindings {

/// A binding that can leave its plan in a job, which may be null.
using Planner = void (*)(Call&, SmallJob*);

void run_remembering(Planner planner, Call& call);

template <Planner Body> void remembering(Call& call) { run_remembering(Body, call); }

}  // namespace demi::bindings
