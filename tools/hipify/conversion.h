#pragma once

#include "lib/port/port.h"
#include "tools/hipify/options.h"

#include <string>
#include <vector>

namespace hipshift::hipify {

/// One file converted by itself. Its headers are read for what they declare, and are not converted.
struct Conversion {
  /// The file as the user named it.
  std::string name;
  std::string original;
  /// With the support headers inlined.
  std::string text{};
  std::vector<source::Edit> edits{};
  std::vector<port::Reference> references{};
  std::vector<rules::Finding> warnings{};
  /// Why the file did not parse.
  std::optional<rules::Finding> failure{};
  double seconds = 0;
};

/// Converts `contents` as though they were in the file `name`, whatever that holds now.
Conversion convert(const std::string &name, const std::string &contents, const Options &options,
                   const rules::RuleSet &rules);

} // namespace hipshift::hipify
