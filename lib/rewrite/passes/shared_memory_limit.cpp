// NVIDIA GPUs let a block ask for 96 KiB of shared memory or more; AMD's, up to MI325X, have 64 KiB.

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void sharedMemoryLimit(FileRewrite &rewrite) {
  constexpr unsigned long long limit = 64 << 10;
  const auto known = rewrite.observed(frontend::ObservationKind::SharedBytes);
  for (const auto &[argument, seen] : known)
    if (std::stoull(seen->text) > limit)
      rewrite.report(
          "shared-memory-limit", argument,
          fmt::format("{} bytes of shared memory are more than the {} of an AMD GPU", seen->text, limit));
  for (const source::Call &call : rewrite.callsTo({"cudaFuncSetAttribute"}))
    if (call.arguments.size() == 3 &&
        source::mentions(rewrite.tokens, call.arguments[1],
                         {"cudaFuncAttributeMaxDynamicSharedMemorySize"}) &&
        !known.contains(call.arguments[2].first))
      rewrite.report("shared-memory-unknown", call.arguments[2].first,
                     fmt::format("on AMD this must be at most {}", limit));
}

} // namespace hipshift::rewrite::passes
