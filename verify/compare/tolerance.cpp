#include "verify/compare/tolerance.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

#include <fmt/ranges.h>

#include <charconv>
#include <cmath>

namespace hipshift::compare {
namespace {

template <class Number> Number amountOf(std::string_view setting, std::string_view text) {
  Number number{};
  const auto [end, failure] =
      std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  if (failure != std::errc() || end != std::to_address(text.end()) || !std::isfinite(number) ||
      std::signbit(number))
    throw badInput("the tolerance {} needs a number that is not negative, and '{}' is none", setting, text);
  return number;
}

void applySetting(Tolerance &tolerance, std::string_view setting) {
  const std::size_t equals = std::min(setting.find('='), setting.size());
  const std::string_view key = trim(setting.substr(0, equals));
  const std::string_view value = trim(setting.substr(std::min(equals + 1, setting.size())));
  if (key == "rtol")
    tolerance.relative = amountOf<double>(key, value);
  else if (key == "atol")
    tolerance.absolute = amountOf<double>(key, value);
  else if (key == "ulps")
    tolerance.ulps = amountOf<std::uint64_t>(key, value);
  else if (key == "type")
    tolerance.type = parseScalar(value);
  else if (setting == "any-order")
    tolerance.anyOrder = true;
  else if (setting == "signed-zero")
    tolerance.signedZero = true;
  else if (setting == "ignore")
    tolerance.ignored = true;
  else
    throw badInput("'{}' is not a tolerance; choose from rtol=X, atol=X, ulps=N, type=T, any-order, "
                   "signed-zero and ignore",
                   setting);
}

} // namespace

types::Scalar parseScalar(std::string_view name) {
  if (const std::optional<types::Scalar> scalar = types::scalarNamed(name))
    return *scalar;
  throw badInput("'{}' is not an element type; choose from {}", name, fmt::join(types::scalarNames, ", "));
}

ToleranceRule parseToleranceRule(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0)
    throw badInput("'{}' is not of the form PATTERN:SETTING,..., as in 'out:rtol=1e-3'", text);
  ToleranceRule rule{.pattern = std::string(text.substr(0, colon))};
  for (const std::string_view setting : split(text.substr(colon + 1), ','))
    applySetting(rule.tolerance, trim(setting));
  return rule;
}

Tolerance overridden(Tolerance general, const Tolerance &specific) {
  const auto take = [](auto &setting, const auto &other) { setting = other ? other : setting; };
  take(general.relative, specific.relative);
  take(general.absolute, specific.absolute);
  take(general.ulps, specific.ulps);
  take(general.type, specific.type);
  general.anyOrder |= specific.anyOrder;
  general.signedZero |= specific.signedZero;
  general.ignored |= specific.ignored;
  return general;
}

} // namespace hipshift::compare
