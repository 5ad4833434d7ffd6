// What nvcc takes with at most a warning, Clang can refuse by default. Both compile it to the same code.
//   dim3 grid{n};  ->  #pragma clang diagnostic ignored "-Wc++11-narrowing"

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void strictDiagnostics(FileRewrite &rewrite) {
  for (const frontend::Observation &seen : rewrite.facts.observations)
    if (seen.kind == frontend::ObservationKind::StrictDiagnostic)
      rewrite.directives.insert(fmt::format("#pragma clang diagnostic ignored \"-W{}\"", seen.text));
}

} // namespace hipshift::rewrite::passes
