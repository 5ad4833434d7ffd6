#pragma once

#include <cstdint>
#include <map>

namespace hipshift::compare {

/// Where the reference's allocations lay in another run, so that pointers in buffers can be compared.
class AddressMap {
public:
  void add(std::uint64_t reference, std::uint64_t other, std::uint64_t bytes);

  [[nodiscard]] bool isKnown(std::uint64_t reference) const;
  /// Whether both point at the same byte of the same allocation, or just past it.
  [[nodiscard]] bool correspond(std::uint64_t reference, std::uint64_t other) const;

private:
  struct Range {
    std::uint64_t other;
    std::uint64_t bytes;
  };

  template <class Test> bool anyAround(std::uint64_t reference, Test test) const;

  std::multimap<std::uint64_t, Range> byReference_;
  std::uint64_t end_ = 0;
};

} // namespace hipshift::compare
