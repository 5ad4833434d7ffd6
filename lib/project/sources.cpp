#include "lib/project/sources.h"

#include "lib/rules/rules.h"
#include "lib/toolchain/rocm.h"

namespace hipshift::project {

using rules::RuleSet;

RuleSet rulesFor(const SourceOptions &input) {
  RuleSet rules = RuleSet::builtIn();
  for (const fs::path &file : input.ruleFiles)
    rules.load(file);
  if (const std::optional<toolchain::Rocm> found = toolchain::Rocm::findIfAny())
    rules.rocm = {found->major, found->minor};
  return rules;
}

Project scanSources(const SourceOptions &input, const RuleSet &rules) {
  return Project::scan(input.source, input.compilerFlags, rules, input.scan);
}

Project scanSources(const SourceOptions &input) { return scanSources(input, rules::builtInRules()); }

} // namespace hipshift::project
