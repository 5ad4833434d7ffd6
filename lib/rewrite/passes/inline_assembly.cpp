// Inline PTX means nothing to an AMD compiler.

#include "base/text.h"
#include "lib/rewrite/passes.h"

namespace hipshift::passes {

void inlineAssembly(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!isOneOf(tokens[index].text, {"asm", "__asm", "__asm__"}) || isForNvidiaOnly(tokens, index))
      continue;
    const std::optional<Call> statement = callAt(tokens, tokens[index + 1] == "(" ? index : index + 1);
    // Every PTX instruction ends in a semicolon; a host's assembly rarely does.
    if (statement && anyToken(tokens, {index, statement->close}, [](const Token &token) {
          return token.kind == TokenKind::String && contains(token.text, ";");
        }))
      rewrite.report("inline-ptx", index, "inline PTX is not translated");
  }
}

} // namespace hipshift::passes
