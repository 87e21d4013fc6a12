#include "demifloat/number/minifloat.hpp"
