// C++17 has no `register`. nvcc still takes it, and Clang does not.

#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {

void registerKeyword(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; rewrite.file.language != source::Language::C && index < tokens.size();
       ++index)
    if (tokens[index] == "register" && tokens[index + 1].isIdentifier() && !source::isProse(tokens, index) &&
        !source::isMacroBeingDefined(tokens, index)) {
      const source::Offset end = tokens[index].end();
      rewrite.edits.push_back({tokens[index].offset, tokens.text()[end] == ' ' ? end + 1 : end, ""});
    }
}

} // namespace hipshift::rewrite::passes
