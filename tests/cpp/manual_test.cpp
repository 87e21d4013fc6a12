// Runs the examples of docs/cpp.md.
#include <gtest/gtest.h>

#include "demifloat/demifloat.hpp"

#undef assert
#define assert(...) EXPECT_TRUE((__VA_ARGS__))

#include "manual_examples.inc"
