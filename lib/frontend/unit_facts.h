#pragma once

#include "lib/frontend/ast_rules.h"
#include "lib/frontend/facts.h"
#include "lib/frontend/header_cache.h"

namespace hipshift::frontend {

/// What one parse found, by source.
struct UnitFacts {
  std::map<std::size_t, FileFacts> files;
  /// Empty, or the first.
  std::vector<Diagnostic> errors;
  std::set<std::string> traits{};
  analysis::Code code{};
  /// Not among the bytes.
  std::set<std::string> filesRead{};

  /// For the way from a worker to its parent.
  [[nodiscard]] std::string toBytes() const;
  static UnitFacts fromBytes(const std::string &bytes);
};

/// Parses in this process.
UnitFacts parseUnit(const project::Project &project, const rules::RuleSet &rules, const ParseTask &task,
                    AstRules astRules);

} // namespace hipshift::frontend
