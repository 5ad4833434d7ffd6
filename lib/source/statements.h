#pragma once

#include "lib/source/tokens.h"

// The shape of statements, from raw tokens.
namespace hipshift::source {

/// One past the last token of the statement that starts at `first`; nothing if it does not end.
std::optional<TokenIndex> statementEnd(const TokenizedText &tokens, TokenIndex first);

/// The bracket that the ), ] or } at `close` closes.
std::optional<TokenIndex> openingBracket(const TokenizedText &tokens, TokenIndex close);

/// The `{` of the innermost block around a token.
std::optional<TokenIndex> enclosingBrace(const TokenizedText &tokens, TokenIndex index);

struct FunctionBody {
  TokenIndex name = 0;
  TokenRange body;
};

/// The function or lambda whose body holds a token.
std::optional<FunctionBody> enclosingFunction(const TokenizedText &tokens, TokenIndex index);

/// Each `<< <` and `>> >` of a kernel launch: nvcc allows spaces within them, and Clang does not.
std::vector<TokenRange> spacedLaunchBrackets(const TokenizedText &tokens);

} // namespace hipshift::source
