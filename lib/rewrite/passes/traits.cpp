// What follows, for every file, from something that the AST has shown of the program as a whole. These work
// on names, so they hold however the code around them is spelt.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {

void traits(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto &traits = rewrite.view.facts.traits;
  const bool sharesMemory = traits.contains("host-memory-in-kernels");
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::string_view word = tokens[index].text;
    if (sharesMemory && word.starts_with("atomic") &&
        (isOneOf(word, {"atomicMin", "atomicMax", "atomicAnd", "atomicOr", "atomicXor", "atomicInc",
                        "atomicDec"}) ||
         (isOneOf(word, {"atomicAdd", "atomicSub"}) &&
          (rewrite.rules.rocm.major < 7 || traits.contains("reads-by-adding")))))
      rewrite.require("host_atomics.h");
    const std::string_view type = word.substr(word.starts_with("make_") ? 5 : 0);
    if (source::isVectorTypeName(type) && !isOneOf(tokens[index - 1].text, {".", "->"}) &&
        traits.contains("layout of " + std::string(type))) {
      rewrite.replace(index, "hipshift_" + std::string(word));
      rewrite.require("vectors.h");
    }
  }
}

} // namespace hipshift::rewrite::passes
