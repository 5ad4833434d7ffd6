#pragma once

#include <functional>
#include <string>
#include <vector>

namespace hipshift::emulator {

/// The object file that is stored under `key` for this build of the emulator, or else what `compile` makes,
/// which is then stored. A cache that cannot be read or written only costs time.
std::vector<char> cachedObject(const std::string &key, const std::function<std::vector<char>()> &compile);

bool isCached(const std::string &key);

} // namespace hipshift::emulator
