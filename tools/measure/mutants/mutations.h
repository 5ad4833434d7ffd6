#pragma once

#include "lib/source/tokens.h"

#include <set>

namespace hipshift::measure {

/// One small fault for a source file.
struct Mutation {
  /// "operator", "constant", "index", "statement", "barrier", "atomic" or "wait".
  std::string kind;
  unsigned line = 0;
  source::Offset begin = 0;
  source::Offset end = 0;
  std::string replacement;

  [[nodiscard]] std::string appliedTo(std::string text) const {
    return text.replace(begin, end - begin, replacement);
  }
};

/// All that can be made in the lines of device code, and of the host's calls of the runtime. Some will not
/// compile.
std::vector<Mutation> mutationsOf(const source::TokenizedText &tokens, const std::set<unsigned> &deviceLines);

} // namespace hipshift::measure
