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
  std::vector<Edit> edits{};
  std::vector<Reference> references{};
  std::vector<Finding> warnings{};
  /// Why the file did not parse.
  std::optional<Finding> failure{};
  double seconds = 0;
};

/// Converts `contents` as though they were in the file `name`, whatever that holds now.
Conversion convert(const std::string &name, const std::string &contents, const Options &options,
                   const RuleSet &rules);

} // namespace hipshift::hipify
