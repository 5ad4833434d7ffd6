#pragma once

#include "tools/hipify/options.h"

namespace hipshift::hipify {

/// Does what the tool would with these arguments, and returns the exit status that it would.
int run(Tool tool, const Arguments &arguments);

} // namespace hipshift::hipify
