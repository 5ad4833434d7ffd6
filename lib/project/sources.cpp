#include "lib/project/sources.h"

#include "lib/rules/rules.h"

namespace hipshift::project {

using rules::RuleSet;

RuleSet rulesFor(const SourceOptions &input) {
  RuleSet rules = RuleSet::builtIn();
  for (const fs::path &file : input.ruleFiles)
    rules.load(file);
  return rules;
}

Project scanSources(const SourceOptions &input, const RuleSet &rules) {
  return Project::scan(input.source, input.compilerFlags, rules, input.scan);
}

Project scanSources(const SourceOptions &input) { return scanSources(input, rules::builtInRules()); }

} // namespace hipshift::project
