#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"
#include "lib/rules/rules.h"

namespace hipshift::rewrite {

/// A token that names something of CUDA's.
struct VendorName {
  const rules::Rule *rule = nullptr;
  /// In some unit the same token names something of the program's.
  bool contested = false;
};

/// Decides which tokens name CUDA's entities and which the program's own of the same spelling. The AST's
/// answer stands where there is one; elsewhere the token's neighbours and the rest of the project decide.
class Origins {
public:
  Origins(const project::Project &project, const frontend::ProjectFacts &facts, const rules::RuleSet &rules);

  [[nodiscard]] std::map<source::TokenIndex, VendorName> vendorNames(std::size_t source) const;

private:
  const project::Project &project_;
  const frontend::ProjectFacts &facts_;
  const rules::RuleSet &rules_;
  /// Rule names that the project declares for itself and nowhere uses as CUDA's.
  std::set<std::string_view> programsOwn_;
};

} // namespace hipshift::rewrite
