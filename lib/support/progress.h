#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace hipshift {

/// Told how many of a stage's items are done. Several threads call it at once.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

inline void ignoreProgress(std::string_view, std::size_t, std::size_t) {}

} // namespace hipshift
