#pragma once

#include "lib/types/source_types.h"

namespace hipshift::compare {

/// How values are compared. What is not set has the default that suits their type.
struct Tolerance {
  /// Two numbers agree if they differ by at most `absolute + relative * larger`, or by at most `ulps` steps.
  std::optional<double> relative{};
  std::optional<double> absolute{};
  std::optional<std::uint64_t> ulps{};
  /// The element type of a buffer or of a raw file.
  std::optional<types::Scalar> type{};
  /// The same values in another order agree.
  bool anyOrder = false;
  /// -0.0 and 0.0 differ.
  bool signedZero = false;
  bool ignored = false;
};

/// A tolerance for the lines that match a regular expression, or the buffers or files that match a wildcard.
struct ToleranceRule {
  std::string pattern;
  Tolerance tolerance{};
};

/// Reads `PATTERN:SETTING,...`. The settings are rtol=X, atol=X, ulps=N, type=T, any-order, signed-zero and
/// ignore.
ToleranceRule parseToleranceRule(std::string_view text);

/// Throws if there is no such type.
types::Scalar parseScalar(std::string_view name);

/// `general` with whatever `specific` sets.
Tolerance overridden(Tolerance general, const Tolerance &specific);

} // namespace hipshift::compare
