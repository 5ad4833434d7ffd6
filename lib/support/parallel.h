#pragma once

#include <cstddef>
#include <functional>

namespace hipshift {

/// The cores that this process may use.
unsigned availableCores();

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads, and rethrows the first exception.
void parallelFor(std::size_t count, unsigned jobs, const std::function<void(std::size_t)> &work);

} // namespace hipshift
