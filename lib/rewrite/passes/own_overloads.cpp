// HIP has overloads that CUDA lacks and that programs therefore write. The program's stays, and is called.
//   float atomicMax(float *, float)  ->  float HIPSHIFT_PREFERRED atomicMax(float *, float)

#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {

void ownOverloads(FileRewrite &rewrite) {
  for (const auto &[name, seen] : rewrite.observed(frontend::ObservationKind::OwnOverload)) {
    rewrite.insert(rewrite.tokens[name].offset, "HIPSHIFT_PREFERRED ");
    rewrite.require("kernel.h");
  }
}

} // namespace hipshift::rewrite::passes
