// C++17 has no `register`. nvcc still takes it, and Clang does not.

#include "lib/rewrite/passes/passes.h"

namespace hipshift::passes {

void registerKeyword(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  for (TokenIndex index = 0; rewrite.file.language != Language::C && index < tokens.size(); ++index)
    if (tokens[index] == "register" && tokens[index + 1].isIdentifier() && !isProse(tokens, index) &&
        !isMacroBeingDefined(tokens, index)) {
      const Offset end = tokens[index].end();
      rewrite.edits.push_back({tokens[index].offset, tokens.text()[end] == ' ' ? end + 1 : end, ""});
    }
}

} // namespace hipshift::passes
