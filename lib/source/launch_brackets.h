#pragma once

#include "lib/source/tokens.h"

namespace hipshift::source {

/// Each `<< <` and `>> >` of a kernel launch: nvcc allows spaces within them, and Clang does not.
std::vector<TokenRange> spacedLaunchBrackets(const TokenizedText &tokens);

} // namespace hipshift::source
