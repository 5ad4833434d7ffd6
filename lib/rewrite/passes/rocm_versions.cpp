// Names the ROCm that a port needs, where ROCm 6.4 lacks what a name or a header becomes.

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

#include <set>

namespace hipshift::rewrite::passes {

void rocmVersions(FileRewrite &rewrite) {
  std::set<const rules::Rule *> noted;
  const auto check = [&](source::TokenIndex token, const rules::Rule *rule) {
    if (rule == nullptr || !rule->needs)
      return;
    const std::string need =
        fmt::format("'{}' needs ROCm {}", rewrite.tokens[token].text, rule->needs->text());
    if (rewrite.rules.rocm < *rule->needs)
      rewrite.report("rocm-too-old", token, need + ", and this port is for " + rewrite.rules.rocm.text(),
                     rule->advice);
    else if (!source::isDefinedTest(rewrite.tokens, token) && noted.insert(rule).second)
      rewrite.report("needs-rocm", token, need);
  };
  for (const auto &[token, name] : rewrite.vendorNames())
    check(token, name.rule);
  for (const project::Include &include : rewrite.file.includes)
    if (!include.source && !rewrite.isForNvidiaOnly(include.token))
      check(include.token, rewrite.rules.header(include.spelling));
}

} // namespace hipshift::rewrite::passes
