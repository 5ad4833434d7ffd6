// cudaMalloc -> hipMalloc, and every other name that needs no more than its rule.

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

/// `#define cudaMalloc hipMalloc`: the program's own bridge to HIP, which would come to define itself.
bool isBridgeToHip(const source::TokenizedText &tokens, source::TokenIndex name, const rules::Rule &rule) {
  return source::isMacroBeingDefined(tokens, name) &&
         source::mentions(tokens, tokens.directiveOf(name)->tokens, {rule.hip});
}

} // namespace

void names(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const auto &[index, name] : std::map(rewrite.vendorNames())) {
    const rules::Rule &rule = *name.rule;
    const std::string_view spelling = tokens[index].text;
    if (!rule.finding.empty())
      rewrite.report(rule.finding, index, rules::describeProblem(fmt::format("'{}'", spelling), rule.finding),
                     rule.advice);
    if (name.contested && rule.hip != spelling) {
      rewrite.report(
          "ambiguous-name", index,
          fmt::format("'{}' is CUDA's in one use of this code and the program's own in another", spelling));
    } else if (source::isDefinedTest(tokens, index) && !rule.tested.empty()) {
      rewrite.replace(index, rule.tested);
    } else if (!rule.isMapped()) {
      rewrite.report(source::isDefinedTest(tokens, index) ? "vanishing-branch" : "unmapped-name", index,
                     fmt::format("'{}' has no HIP equivalent", spelling), rule.advice);
    } else if (!isBridgeToHip(tokens, index, rule)) {
      rewrite.replace(index, rule.hip);
      if (!rule.support.empty())
        rewrite.require(rule.support);
    }
  }
}

} // namespace hipshift::rewrite::passes
