// HIP refuses the limit for the persisting L2 cache, which is only a hint.
//   cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n)  ->  hipshiftSetL2Limit(hipshiftLimit..., n)

#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {

void l2Limit(FileRewrite &rewrite) {
  for (const source::Call &call : rewrite.callsTo({"cudaDeviceSetLimit", "cudaDeviceGetLimit"}))
    for (const source::TokenRange argument : call.arguments)
      if (rewrite.tokens.spelling(argument) == "cudaLimitPersistingL2CacheSize") {
        rewrite.replace(call.name, rewrite.tokens[call.name] == "cudaDeviceSetLimit" ? "hipshiftSetL2Limit"
                                                                                     : "hipshiftGetL2Limit");
        rewrite.replace(argument, "hipshiftLimitPersistingL2CacheSize");
        rewrite.require("l2_window.h");
      }
}

} // namespace hipshift::rewrite::passes
