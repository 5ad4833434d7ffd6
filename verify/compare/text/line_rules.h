#pragma once

#include "verify/compare/comparison.h"
#include "verify/compare/text/fields.h"

#include <memory>

namespace hipshift::compare {

/// What the options say of the lines of standard output and of text files.
class LineRules {
public:
  /// Throws if a regular expression is malformed.
  explicit LineRules(const CompareOptions &options);
  LineRules(const LineRules &) = delete;
  LineRules &operator=(const LineRules &) = delete;
  ~LineRules();

  /// Only what was set for this very line.
  [[nodiscard]] Tolerance toleranceFor(std::string_view line) const;
  [[nodiscard]] bool ignores(std::string_view line) const;
  [[nodiscard]] bool isAllResults(std::string_view line) const;
  /// `own` is what was set for the line or its file; only that holds for integers.
  [[nodiscard]] bool numbersAgree(const Field &expected, const Field &actual, const Tolerance &own) const;
  /// Whether the user has left the tolerance to hipshift.
  [[nodiscard]] bool isDefault(const Tolerance &own) const;

private:
  struct Expressions;

  const CompareOptions &options_;
  std::unique_ptr<Expressions> expressions_;
};

} // namespace hipshift::compare
