// An #if ... #endif that already tests for HIP tells the two compilers apart on purpose, so its tests of
// nvcc's macros stay:  #if defined(__CUDACC__) || defined(__HIPCC__)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <utility>

namespace hipshift::rewrite::passes {

void hipAwareConditions(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const std::vector<source::Branch> &branches = tokens.branches();
  const auto conditionOf = [&](int branch) {
    return tokens.directives()[branches[branch].directive].operands();
  };

  std::vector<int> firstOfChain(branches.size());
  std::set<int> awareChains;
  for (int branch = 0; std::cmp_less(branch, branches.size()); ++branch) {
    firstOfChain[branch] = branches[branch].previous < 0 ? branch : firstOfChain[branches[branch].previous];
    if (source::mentions(tokens, conditionOf(branch), {"__HIP__", "__HIPCC__", "__HIP_DEVICE_COMPILE__"}))
      awareChains.insert(firstOfChain[branch]);
  }
  for (int branch = 0; std::cmp_less(branch, branches.size()); ++branch) {
    if (!awareChains.contains(firstOfChain[branch]))
      continue;
    for (source::TokenIndex index = conditionOf(branch).first; index < conditionOf(branch).end; ++index)
      if (isOneOf(tokens[index].text, {"__CUDACC__", "__NVCC__", "__CUDA__", "__CUDA_ARCH__"}) &&
          source::isDefinedTest(tokens, index))
        rewrite.claim(index);
  }
}

} // namespace hipshift::rewrite::passes
