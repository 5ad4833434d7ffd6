#pragma once

#include "lib/support/error.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace hipshift {

/// Prints text that the user will keep as a file, and fails if a part of it is lost.
inline void printVerbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw badInput("cannot write to standard output: {}", std::strerror(errno));
}

} // namespace hipshift
