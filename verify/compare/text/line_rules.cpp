#include "verify/compare/text/line_rules.h"

#include "lib/support/error.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include "lib/support/text.h"
#include <algorithm>
#include <cmath>

namespace hipshift::compare {
namespace {

constexpr double defaultRelative = 1e-5;

llvm::Regex compiled(const std::string &pattern) {
  llvm::Regex expression(pattern);
  if (std::string problem; !expression.isValid(problem))
    throw badInput("'{}' is not a regular expression: {}", pattern, problem);
  return expression;
}

} // namespace

struct LineRules::Expressions {
  std::vector<llvm::Regex> results;
  std::vector<std::pair<llvm::Regex, Tolerance>> tolerances;
};

LineRules::LineRules(const CompareOptions &options)
    : options_(options), expressions_(std::make_unique<Expressions>()) {
  std::ranges::transform(options.resultLines, std::back_inserter(expressions_->results), compiled);
  for (const std::string &pattern : options.ignoredLines)
    expressions_->tolerances.emplace_back(compiled(pattern), Tolerance{.ignored = true});
  for (const auto &[pattern, tolerance] : options.lines) {
    if (tolerance.type || tolerance.ulps || tolerance.anyOrder)
      throw badInput("the rule for lines '{}' sets type, ulps or any-order, which text does not have",
                     pattern);
    expressions_->tolerances.emplace_back(compiled(pattern), tolerance);
  }
}

LineRules::~LineRules() = default;

Tolerance LineRules::toleranceFor(std::string_view line) const {
  Tolerance own;
  for (const auto &[expression, tolerance] : expressions_->tolerances)
    if (expression.match(line))
      own = overridden(own, tolerance);
  return own;
}

bool LineRules::ignores(std::string_view line) const { return toleranceFor(line).ignored; }

bool LineRules::isAllResults(std::string_view line) const {
  return std::ranges::any_of(expressions_->results,
                             [&](const llvm::Regex &expression) { return expression.match(line); });
}

bool LineRules::isDefault(const Tolerance &own) const {
  return !options_.relative && !options_.absolute && !own.relative && !own.absolute && !own.signedZero;
}

bool LineRules::numbersAgree(const Field &expected, const Field &actual, const Tolerance &own) const {
  if (expected.text == actual.text)
    return true;
  const double first = expected.value();
  const double second = actual.value();
  if (first == 0 && second == 0)
    return !own.signedZero || std::signbit(first) == std::signbit(second);
  if (!std::isfinite(first) || !std::isfinite(second))
    return first == second || (std::isnan(first) && std::isnan(second));
  // A count that is kept in a float, and printed with its zeros.
  const auto isWhole = [](const Field &field) {
    return contains(field.text, ".00") && field.text.ends_with('0') &&
           std::trunc(field.value()) == field.value();
  };
  if (constexpr double largestCount = 1 << 21;
      isDefault(own) && isWhole(expected) && isWhole(actual) && std::abs(first) < largestCount)
    return first == second;
  const bool areIntegers = expected.isInteger() && actual.isInteger();
  const Tolerance tolerance =
      areIntegers ? own : overridden({options_.relative.value_or(defaultRelative), options_.absolute}, own);
  const double allowed = tolerance.absolute.value_or(0) +
                         tolerance.relative.value_or(0) * std::max(std::abs(first), std::abs(second));
  // A double cannot hold every 64-bit integer, so those that must be equal were compared as text.
  return (allowed > 0 || !areIntegers) && std::abs(first - second) <= allowed;
}

} // namespace hipshift::compare
