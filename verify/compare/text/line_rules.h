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
  /// Splits the lines that the record's program wrote, and gives each field its role.
  [[nodiscard]] std::vector<Line> read(const std::vector<std::string_view> &texts,
                                       const record::Record &record) const;

  /// `own` is what was set for the line or its file; only that holds for integers.
  [[nodiscard]] bool numbersAgree(const Field &expected, const Field &actual, const Tolerance &own) const;

private:
  struct Expressions;

  const CompareOptions &options_;
  std::unique_ptr<Expressions> expressions_;
};

} // namespace hipshift::compare
