#pragma once

#include "verify/compare/data/addresses.h"
#include "verify/compare/data/array_format.h"
#include "verify/compare/data/stored_trace.h"
#include "verify/compare/data_result.h"

namespace hipshift::compare {

/// The same array in another run.
struct Counterpart {
  StoredBytes bytes;
  const AddressMap *addresses = nullptr;
};

struct DifferingValue {
  /// In bytes from the start.
  std::uint64_t position = 0;
  /// ".velocity[2]"; empty if the element is a scalar.
  std::string member{};
  std::string reference{};
  std::string candidate{};
};

struct ValueComparison {
  std::uint64_t values = 0;
  /// Values that the reference's own variation does not account for.
  std::uint64_t differing = 0;
  /// Values in which the reference's runs disagree.
  std::uint64_t varying = 0;
  LargestErrors largest{};
  std::optional<DifferingValue> first{};
  /// The candidate has exactly the reference's values, in another order.
  bool isReordered = false;
};

/// Compares as many bytes as the reference and the candidate both have, a window at a time. `repeats` are
/// the reference's other runs, of the same size.
ValueComparison compareValues(const StoredBytes &reference, const std::vector<Counterpart> &repeats,
                              const Counterpart &candidate, const ArrayFormat &format);

/// Adds a comparison's counts, errors and outcome to a result, all but its divergence.
void addTo(DataResult &result, const ValueComparison &comparison);

} // namespace hipshift::compare
