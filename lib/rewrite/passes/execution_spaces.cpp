// A macro for `__host__ __device__` that is defined on the device's side alone is defined on both.

#include "lib/rewrite/passes/passes.h"
#include "lib/source/syntax.h"

namespace hipshift::rewrite::passes {

void executionSpaces(FileRewrite &rewrite) {
  for (const source::TokenIndex test : source::testsAroundExecutionSpaces(rewrite.tokens))
    rewrite.replace(test, "__HIPCC__");
}

} // namespace hipshift::rewrite::passes
