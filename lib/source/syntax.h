#pragma once

#include "lib/source/tokens.h"

#include <functional>

// Small questions about raw tokens. They work in inactive branches and macro bodies, where no AST exists.
namespace hipshift::source {

/// The bracket that closes the (, [ or { at `open`, within the same directive or outside all directives.
std::optional<TokenIndex> closingBracket(const TokenizedText &tokens, TokenIndex open);

/// The `{` of the innermost braces around a token; within a directive, those of that directive.
std::optional<TokenIndex> enclosingBrace(const TokenizedText &tokens, TokenIndex index);
/// Whether some braces around it follow a list of parameters or a condition.
bool isInCodeBlock(const TokenizedText &tokens, TokenIndex index);

struct Call {
  TokenIndex name = 0;
  TokenIndex close = 0;
  std::vector<TokenRange> arguments;
};

/// The call `name(a, b)` whose name is at `name`, if a parenthesis follows it.
std::optional<Call> callAt(const TokenizedText &tokens, TokenIndex name);

/// Splits at `separator` where it stands outside all brackets and template arguments.
std::vector<TokenRange> splitAt(const TokenizedText &tokens, TokenRange range, std::string_view separator);

bool anyToken(const TokenizedText &tokens, TokenRange range, const std::function<bool(const Token &)> &test);
bool mentions(const TokenizedText &tokens, TokenRange range, std::initializer_list<std::string_view> names);

/// `x.name`, `x->name` or `scope::name`.
bool isMemberOrQualified(const TokenizedText &tokens, TokenIndex name);
/// The operand of #ifdef, #ifndef or `defined`.
bool isDefinedTest(const TokenizedText &tokens, TokenIndex name);
/// The name that a #define introduces.
bool isMacroBeingDefined(const TokenizedText &tokens, TokenIndex name);
/// Part of a #define and spelled like one of its parameters.
bool isMacroParameter(const TokenizedText &tokens, TokenIndex name);
/// An operand of `##`.
bool isPasted(const TokenizedText &tokens, TokenIndex name);
/// Part of an #error, #warning, #pragma or #line, whose words are not code.
bool isProse(const TokenizedText &tokens, TokenIndex index);

/// float2, uint4 and the like.
bool isVectorTypeName(std::string_view name);

/// The branch of the file's include guard, or -1.
int includeGuardBranch(const TokenizedText &tokens);
/// Whether some #if around the token tests one of `macros`.
bool isGuardedBy(const TokenizedText &tokens, TokenIndex index,
                 std::initializer_list<std::string_view> macros);
/// Whether the token lies where HIP's platform macros, or the macro `turnedOn`, keep it from every AMD build.
bool isForNvidiaOnly(const TokenizedText &tokens, TokenIndex index, std::string_view turnedOn = {});

/// The first word of each `texture<...> name;`, with which CUDA 11 declares a texture reference.
std::vector<TokenIndex> textureReferences(const TokenizedText &tokens);

/// Each `#ifdef __CUDA_ARCH__` that only defines macros for `__host__` and `__device__`. nvcc needs them on
/// the device's side alone; Clang checks device code on the host's side too.
std::vector<TokenIndex> testsAroundExecutionSpaces(const TokenizedText &tokens);

} // namespace hipshift::source
