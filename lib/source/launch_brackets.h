#pragma once

#include "lib/source/tokens.h"

namespace hipshift::source {

/// Each `<< <` and `>> >` of a kernel launch: nvcc allows spaces within them, and Clang does not.
std::vector<TokenRange> spacedLaunchBrackets(const TokenizedText &tokens);

/// Each `<<<...>>>` in a function that runs only on the device.
std::vector<TokenRange> launchesInDeviceCode(const TokenizedText &tokens);

} // namespace hipshift::source
