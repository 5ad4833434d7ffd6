// HIP converts neither between half and bfloat16 nor from a 64-bit integer to bfloat16, and rounds an int or
// a double twice on its way there. The function that mends this passes every other pair of types through, so
// a template stays right for all its uses.
//   static_cast<T>(count)  ->  static_cast<T>(hipshift::source_for<T>(count))

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void narrowConversions(FileRewrite &rewrite) {
  for (const auto &[first, seen] : rewrite.observed(frontend::ObservationKind::NarrowConversion)) {
    const std::optional<source::TokenIndex> last = rewrite.tokens.tokenAt(seen->last);
    if (!last || seen->text.empty()) {
      rewrite.report("narrow-conversion", first, "HIP lacks this conversion to half or bfloat16");
      continue;
    }
    const rules::Rule *rule = rewrite.rules.name(seen->text);
    const std::string &target = rule != nullptr && rule->isMapped() ? rule->hip : seen->text;
    rewrite.wrap({first, *last + 1}, fmt::format("hipshift::source_for<{}>(", target), ")");
    rewrite.require("bfloat16.h");
  }
}

} // namespace hipshift::rewrite::passes
