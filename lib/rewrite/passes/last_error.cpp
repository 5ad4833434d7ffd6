// CUDA keeps an error until cudaGetLastError reads it. Up to ROCm 6.4, any later call that succeeds clears
// it, so a check that is not directly after the launch or call that it is meant for sees nothing.

#include "base/text.h"
#include "lib/parse/statements.h"
#include "lib/rewrite/passes.h"

#include <fmt/format.h>

namespace hipshift::passes {
namespace {

/// The two functions, and the program's macros and functions that call them.
struct Checkers {
  std::set<std::string_view> names = {"cudaGetLastError", "cudaPeekAtLastError"};

  explicit Checkers(const ProjectView &view) {
    // Twice: a macro often only adds the line number to a function.
    for (int round = 0; round < 2; ++round)
      for (const SourceFile &source : view.project.sources)
        for (TokenIndex index = 0; index < source.tokens->size(); ++index)
          if (names.contains((*source.tokens)[index].text))
            addWrapper(*source.tokens, index);
  }

  void addWrapper(const TokenizedText &tokens, TokenIndex use) {
    const Directive *directive = tokens.directiveOf(use);
    if (directive != nullptr && directive->name == "define") {
      names.insert(tokens[directive->operands().first].text);
    } else if (const std::optional<FunctionBody> function = enclosingFunction(tokens, use);
               function && !mentions(tokens, function->body, {"<<<"})) {
      names.insert(tokens[function->name].text);
    }
  }
};

} // namespace

void lastError(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  const auto &checkers = rewrite.view.survey<Checkers>();
  // The first launch or call since the last check whose result nobody has read, and whether a call has
  // followed.
  std::optional<TokenIndex> unread;
  std::optional<TokenIndex> clearing;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const bool isCall = tokens[index + 1] == "(" && tokens[index].directive < 0;
    if (isCall && checkers.names.contains(tokens[index].text)) {
      const std::optional<FunctionBody> function = clearing ? enclosingFunction(tokens, index) : std::nullopt;
      if (function && function->body.first < *unread)
        rewrite.report("last-error", index,
                       fmt::format("on ROCm 6.4, line {} clears an error of line {} before this reads it",
                                   tokens.position(tokens[*clearing].offset).line,
                                   tokens.position(tokens[*unread].offset).line));
      unread = clearing = std::nullopt;
    } else if (tokens[index] == "}" && tokens.position(tokens[index].offset).column == 1) {
      unread = clearing = std::nullopt;
    } else if (tokens[index] == "<<<" ||
               (isCall && tokens[index].text.starts_with("cuda") && rewrite.vendorNames().contains(index))) {
      if (unread)
        clearing = index;
      else if (tokens[index] == "<<<" || isOneOf(tokens[index - 1].text, {";", "{", "}"}))
        unread = index;
    }
  }
}

} // namespace hipshift::passes
