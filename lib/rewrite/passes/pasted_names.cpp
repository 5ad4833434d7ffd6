// A name that exists only after `##` has no token to rename, so the file defines it as its HIP name.
//   RT(Malloc)  with  #define RT(name) cuda##name  ->  #define cudaMalloc hipMalloc

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void pastedNames(FileRewrite &rewrite) {
  for (const auto &[use, seen] : rewrite.observed(frontend::ObservationKind::PastedName)) {
    const rules::Rule *rule = rewrite.rules.name(seen->text);
    if (rule == nullptr || rule->hip == seen->text)
      continue;
    if (!rule->isMapped() || !rule->finding.empty()) {
      rewrite.report(
          rule->finding.empty() ? "unmapped-name" : rule->finding, use,
          fmt::format("this macro pastes together '{}', which cannot be ported by its name", seen->text),
          rule->advice);
      continue;
    }
    // Other passes would have changed more than these calls' names.
    if (isOneOf(seen->text,
                {"cudaHostAlloc", "cuMemHostAlloc", "cudaGetDeviceProperties", "cudaDeviceGetAttribute"}) ||
        rewrite.rules.hasCallRules(seen->text))
      rewrite.report(
          "pasted-name", use,
          fmt::format("only the name of this call of '{}' is ported, not its arguments", seen->text));
    rewrite.definitions.insert(fmt::format("#define {} {}", seen->text, rule->hip));
    if (!rule->support.empty())
      rewrite.require(rule->support);
  }
}

} // namespace hipshift::rewrite::passes
