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

/// The same array in the reference's other runs, all of the same size.
struct OtherRuns {
  std::vector<Counterpart> repeats{};
  std::optional<Counterpart> otherClocks{};
  std::optional<Counterpart> otherDevice{};
  /// Kernels store a real GPU's clock in it, so what varies between the repeats is a timing.
  bool repeatsShowClock = false;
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
  /// Values that move with the clocks or with the device's description, and so may differ.
  std::uint64_t timings = 0;
  std::uint64_t descriptions = 0;
  /// Values that differ and change with the device's properties, but are too many and too varied to be mere
  /// properties.
  std::uint64_t followingDevice = 0;
};

/// Compares as many bytes as the reference and the candidate both have, a window at a time.
ValueComparison compareValues(const StoredBytes &reference, const OtherRuns &others,
                              const Counterpart &candidate, const ArrayFormat &format);

/// For a guessed type, which is compared exactly. Sets `wouldAgree` if the arrays would agree with that
/// type's tolerance.
ValueComparison compareGuessedValues(const StoredBytes &reference, const OtherRuns &others,
                                     const Counterpart &candidate, ArrayFormat format, bool &wouldAgree);

/// How many values, up to `most`, are neither NaN nor what fresh memory holds; and whether any is a NaN that
/// was computed.
std::pair<std::uint64_t, bool> countNumbers(StoredBytes bytes, const ArrayFormat &format, std::uint64_t most);

/// Adds a comparison's counts, errors and outcome to a result, all but its divergence.
void addTo(DataResult &result, const ValueComparison &comparison);

} // namespace hipshift::compare
