#pragma once

#include <algorithm>
#include <filesystem>

namespace hipshift {

/// Whether `path` is `folder` or lies below it, by their spellings alone. `isWithin` resolves links.
inline bool liesIn(const std::filesystem::path &path, const std::filesystem::path &folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

} // namespace hipshift
