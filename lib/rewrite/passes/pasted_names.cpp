// A name that exists only after `##` has no token to rename.

#include "lib/rewrite/passes.h"

#include <fmt/format.h>

namespace hipshift::passes {

void pastedNames(FileRewrite &rewrite) {
  for (const Observation &seen : rewrite.facts.observations)
    if (const std::optional<TokenIndex> token = rewrite.tokens.tokenAt(seen.offset);
        token && seen.kind == ObservationKind::PastedName)
      rewrite.report("pasted-name", *token,
                     fmt::format("this macro pastes together the name '{}'", seen.text));
}

} // namespace hipshift::passes
