#pragma once

#include "lib/support/cache.h"

namespace hipshift::test {

/// The Python of an environment that tools/test fetches, such as "pytorch"; empty if it is not there.
inline fs::path fetchedPython(const std::string &name) {
  return fs::exists(cacheFolder() / name / ".complete") ? cacheFolder() / name / "bin/python3" : fs::path();
}

inline constexpr std::string_view withoutPyTorch = "tools/test could not fetch PyTorch";

} // namespace hipshift::test
