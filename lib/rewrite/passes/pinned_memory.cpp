// CUDA's pinned memory is always coherent: a running kernel sees what the host writes. On AMD that holds
// only with no flag at all, or with Mapped or Coherent, so a kernel that waits on a Portable flag would hang.
//   cudaHostAlloc(&flag, 4, cudaHostAllocPortable)
//   hipHostMalloc(&flag, 4, hipHostMallocPortable | hipHostMallocCoherent)

#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {
namespace {

bool isCoherentAlready(const source::TokenizedText &tokens, source::TokenRange flags) {
  if (flags.size() == 1 && source::mentions(tokens, flags, {"0", "cudaHostAllocDefault"}))
    return true;
  return std::ranges::any_of(source::splitAt(tokens, flags, "|"),
                             [&](source::TokenRange term) {
                               return term.size() == 1 &&
                                      source::mentions(tokens, term,
                                                       {"cudaHostAllocMapped", "CU_MEMHOSTALLOC_DEVICEMAP"});
                             }) &&
         !source::mentions(tokens, flags, {"?"});
}

} // namespace

void pinnedMemory(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const source::Call &call : rewrite.callsTo({"cudaHostAlloc", "cudaMallocHost", "cuMemHostAlloc"})) {
    if (call.arguments.size() != 3 || isCoherentAlready(tokens, call.arguments.back()))
      continue;
    const source::TokenRange flags = call.arguments.back();
    if (source::mentions(tokens, flags, {"?", "&&", "||", "="}) ||
        source::isMacroParameter(tokens, flags.first))
      rewrite.wrap(flags, "(", ") | hipHostMallocCoherent");
    else
      rewrite.wrap(flags, "", " | hipHostMallocCoherent");
  }
}

} // namespace hipshift::rewrite::passes
