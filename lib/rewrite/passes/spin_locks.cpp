// The lanes of a wavefront have no independent progress: one that has won a lock waits at the end of the loop
// for those that spin on it, for ever. So the lanes take turns from the acquisition to the release.
//   while (atomicCAS(l, 0, 1)) {}  ...  atomicExch(l, 0);
//   HIPSHIFT_ONE_LANE_AT_A_TIME { while (atomicCAS(l, 0, 1)) {}  ...  atomicExch(l, 0); }

#include "lib/rewrite/locks.h"
#include "lib/rewrite/passes/passes.h"
#include "lib/source/statements.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

using source::TokenIndex;
using source::TokenRange;

using Releases = std::function<bool(TokenRange statement)>;

/// The device functions that only take a lock, and those that may only release one.
struct LockFunctions {
  std::set<std::string_view> acquiring;
  std::set<std::string_view> releasing;

  explicit LockFunctions(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources)
      for (TokenIndex index = 0; index < source.tokens->size(); ++index)
        if ((*source.tokens)[index].isIdentifier())
          classify(*source.tokens, index);
  }

  void classify(const source::TokenizedText &tokens, TokenIndex index) {
    constexpr std::size_t longestRelease = 60;
    const std::optional<LockLoop> loop = lockLoopAt(tokens, index);
    const bool stores = isAtomicWrite(tokens[index].text) && isOneOf(tokens[index - 1].text, {";", "{"});
    const std::optional<source::FunctionBody> function =
        loop || stores ? source::enclosingFunction(tokens, index) : std::nullopt;
    if (!function ||
        source::mentions(tokens, {function->name - std::min<TokenIndex>(function->name, 3), function->name},
                         {"__global__"}))
      return;
    if (loop && !loop->releases &&
        !writesLock(tokens, {loop->statement.end, function->body.end}, loop->lock) &&
        !isForOneThread(tokens, index))
      acquiring.insert(tokens[function->name].text);
    else if (stores && function->body.size() <= longestRelease)
      releasing.insert(tokens[function->name].text);
  }
};

/// Whether a name that the section declares is used after it, which its new braces would prevent.
bool leaksDeclaration(const source::TokenizedText &tokens, TokenRange section) {
  const std::optional<TokenIndex> brace = source::enclosingBrace(tokens, section.first);
  const TokenIndex blockEnd =
      brace ? source::closingBracket(tokens, *brace).value_or(section.end) : section.end;
  for (TokenIndex index = section.first + 1; index < section.end; ++index) {
    const bool afterType = tokens[index - 1].isIdentifier() ? tokens[index - 1] != "else"
                                                            : isOneOf(tokens[index - 1].text, {"*", "&"}) &&
                                                                  tokens[index - 2].isIdentifier();
    if (afterType && tokens[index].isIdentifier() && tokens[index + 1] == "=" &&
        source::enclosingBrace(tokens, index) == brace &&
        source::mentions(tokens, {section.end, blockEnd}, {tokens[index].text}))
      return true;
  }
  return false;
}

class LockRewriter {
public:
  explicit LockRewriter(FileRewrite &rewrite)
      : rewrite_(rewrite), tokens_(rewrite.tokens), functions_(rewrite.view.survey<LockFunctions>()) {}

  /// Returns the token at which to look on.
  TokenIndex visit(TokenIndex index) {
    if (!tokens_[index].isIdentifier())
      return index + 1;
    if (const std::optional<LockLoop> loop = lockLoopAt(tokens_, index)) {
      const std::optional<source::FunctionBody> function = source::enclosingFunction(tokens_, index);
      if (function && functions_.acquiring.contains(tokens_[function->name].text))
        return loop->statement.end;
      return serialise(loop->statement, loop->releases,
                       [&](TokenRange statement) { return writesLock(tokens_, statement, loop->lock); });
    }
    if (functions_.acquiring.contains(tokens_[index].text) && tokens_[index + 1] == "(" &&
        source::enclosingFunction(tokens_, index))
      return serialiseCall(index);
    if (tokens_[index] == "while")
      reportWait(index);
    return index + 1;
  }

private:
  TokenIndex serialiseCall(TokenIndex name) {
    TokenIndex first = name;
    while (first > 0 && !isOneOf(tokens_[first - 1].text, {";", "{", "}", ")"}))
      --first;
    return serialise(
        {first, source::statementEnd(tokens_, first).value_or(name + 1)}, false,
        [&](TokenRange statement) {
          return source::anyToken(tokens_, statement, [&](const source::Token &token) {
            return functions_.releasing.contains(token.text) && !functions_.acquiring.contains(token.text);
          });
        },
        true);
  }

  /// With `takesLast`, the section runs to the last statement of the block that may be the release.
  TokenIndex serialise(TokenRange acquisition, bool isWhole, const Releases &releases,
                       bool takesLast = false) {
    TokenRange section = acquisition;
    bool found = isWhole;
    const bool startsStatement = isOneOf(tokens_[acquisition.first - 1].text, {";", "{", "}"});
    for (std::optional<TokenIndex> next = acquisition.end;
         startsStatement && next && (!found || takesLast);) {
      const TokenIndex first = *next;
      next = source::statementEnd(tokens_, first);
      if (next && found && source::anyToken(tokens_, {first, *next}, [&](const source::Token &token) {
            return functions_.acquiring.contains(token.text);
          }))
        break;
      if (next && releases({first, *next})) {
        section.end = *next;
        found = true;
      }
    }
    if (isForOneThread(tokens_, acquisition.first))
      return acquisition.end;
    if (const char *obstacle =
            found ? obstacleIn(section, acquisition) : "its release is not in the same block") {
      rewrite_.report("spin-lock", acquisition.first,
                      fmt::format("this lock cannot be rewritten: {}", obstacle));
      return acquisition.end;
    }
    rewrite_.wrap(section, "HIPSHIFT_ONE_LANE_AT_A_TIME { ", " }");
    rewrite_.require("warp.h");
    return section.end;
  }

  [[nodiscard]] const char *obstacleIn(TokenRange section, TokenRange acquisition) const {
    if (source::anyToken(tokens_, section, [](const source::Token &token) {
          return token.text.starts_with("__sync") || token.text.ends_with("_sync");
        }))
      return "threads synchronise while it is held";
    if (source::mentions(tokens_, section, {"return", "goto"}))
      return "the critical section can be left early";
    for (TokenIndex index = acquisition.end; index < section.end; ++index) {
      if (isOneOf(tokens_[index].text, {"break", "continue"}))
        return "the critical section can be left early";
      if (isOneOf(tokens_[index].text, {"for", "while", "do", "switch"}))
        index = source::statementEnd(tokens_, index).value_or(section.end) - 1;
    }
    if (tokens_[section.first].branch != tokens_[section.end - 1].branch)
      return "it is taken and released under different #if branches";
    return leaksDeclaration(tokens_, section) ? "a variable of the critical section is used after it"
                                              : nullptr;
  }

  /// `while (*serving != ticket);` in a kernel: each thread waits for a value of its own, as in a ticket
  /// lock.
  void reportWait(TokenIndex keyword) {
    const std::optional<source::Call> condition = source::callAt(tokens_, keyword);
    const std::optional<TokenIndex> end = source::statementEnd(tokens_, keyword);
    if (!condition || !end || *end > condition->close + 3 || tokens_[keyword - 1] == "}" ||
        isForOneThread(tokens_, keyword))
      return;
    const TokenRange test = {keyword + 2, condition->close};
    const std::optional<source::FunctionBody> function = source::enclosingFunction(tokens_, keyword);
    const bool onDevice =
        function &&
        source::mentions(tokens_, {function->name - std::min<TokenIndex>(function->name, 6), function->name},
                         {"__global__", "__device__"});
    const std::vector<TokenRange> sides = source::splitAt(tokens_, test, "!=");
    if (onDevice && sides.size() == 2 && !isConstant(tokens_, sides.front()) &&
        !isConstant(tokens_, sides.back()) &&
        !source::mentions(tokens_, test, {"=", "++", "--", "atomicCAS"}))
      rewrite_.report("spin-lock", keyword,
                      "threads of one wavefront may be waiting here for each other's turn");
  }

  FileRewrite &rewrite_;
  const source::TokenizedText &tokens_;
  const LockFunctions &functions_;
};

} // namespace

void spinLocks(FileRewrite &rewrite) {
  LockRewriter rewriter(rewrite);
  for (TokenIndex index = 0; index < rewrite.tokens.size();)
    index = rewriter.visit(index);
}

} // namespace hipshift::rewrite::passes
