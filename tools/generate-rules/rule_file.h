#pragma once

#include "lib/rules/rules.h"

#include <map>
#include <string>

namespace hipshift::generator {

/// The tables of one generated file.
struct RuleFile {
  using Table = std::map<std::string, rules::Rule>;

  Table names{};
  Table calls{};
  Table members{};
  Table reserved{};

  /// As TOML, one line a rule.
  [[nodiscard]] std::string format(std::string_view library) const;
};

} // namespace hipshift::generator
