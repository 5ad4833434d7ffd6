#include "verify/compare/data/addresses.h"

#include <algorithm>

namespace hipshift::compare {

void AddressMap::add(std::uint64_t reference, std::uint64_t other, std::uint64_t bytes) {
  if (reference == 0 || other == 0)
    return;
  byReference_.emplace(reference, Range{other, bytes});
  end_ = std::max(end_, reference + bytes);
}

template <class Test> bool AddressMap::anyAround(std::uint64_t reference, Test test) const {
  // Freed memory is used again, so several allocations may have held an address.
  constexpr int mostTried = 64;
  if (reference > end_)
    return false;
  auto range = byReference_.upper_bound(reference);
  for (int tried = 0; tried < mostTried && range != byReference_.begin(); ++tried) {
    --range;
    if (const std::uint64_t offset = reference - range->first;
        offset <= range->second.bytes && test(range->second.other + offset))
      return true;
  }
  return false;
}

bool AddressMap::isKnown(std::uint64_t reference) const {
  return anyAround(reference, [](std::uint64_t) { return true; });
}

bool AddressMap::correspond(std::uint64_t reference, std::uint64_t other) const {
  return anyAround(reference, [other](std::uint64_t expected) { return expected == other; });
}

} // namespace hipshift::compare
