// CUDA keeps an error until cudaGetLastError reads it. Up to ROCm 6.4, any later call that succeeds clears
// it. So where a result goes unread and another call comes before the check, a port for 6.4 keeps the error
// itself.
//   cudaMalloc(&p, n); cudaFree(q); cudaGetLastError();
//   hipshiftKeepError(hipMalloc(&p, n)); hipFree(q); hipshiftGetLastError();

#include "lib/rewrite/passes/passes.h"
#include "lib/source/statements.h"
#include "lib/support/text.h"

#include <unordered_set>

namespace hipshift::rewrite::passes {
namespace {

using source::TokenIndex;
using source::TokenizedText;
using source::TokenRange;

/// The call of a runtime function that returns a status, or the brackets and arguments of a launch.
std::optional<TokenRange> operationAt(const TokenizedText &tokens, const frontend::FileFacts &facts,
                                      TokenIndex index) {
  TokenIndex name = index;
  if (tokens[index] == "<<<") {
    while (name < tokens.size() && tokens[name] != ">>>")
      ++name;
  } else if (const auto use = facts.names.find(tokens[index].offset);
             use == facts.names.end() || !use->second.vendor || use->second.signatures.empty() ||
             !contains(*use->second.signatures.begin(), "cudaError_t (") || tokens[index - 1] == "::") {
    return std::nullopt;
  }
  const std::optional<source::Call> call = source::callAt(tokens, name);
  return call ? std::optional(TokenRange{index, call->close + 1}) : std::nullopt;
}

bool goesUnread(const TokenizedText &tokens, TokenRange operation) {
  const source::Token &before = tokens[operation.first - 1];
  const bool isStoredUntested =
      before == "=" && tokens[operation.end] == ";" && tokens[operation.end + 1] != "if";
  return tokens[operation.first] == "<<<" || isStoredUntested ||
         isOneOf(before.text, {";", "{", "}", ")", "else"});
}

class ErrorsAtRisk {
public:
  explicit ErrorsAtRisk(const ProjectView &view) {
    // Twice: a macro often only adds the line number to a function.
    for (int round = 0; round < 2; ++round)
      for (const project::SourceFile &source : view.project.sources)
        for (TokenIndex index = 0; index < source.tokens->size(); ++index)
          if (const source::Token &token = (*source.tokens)[index];
              token.isIdentifier() && checkers_.contains(token.text))
            addWrapper(*source.tokens, index);
    for (std::size_t source = 0; source < view.project.sources.size(); ++source)
      search(view.project.sources[source], view.facts.files[source]);
  }

  std::multimap<const project::SourceFile *, TokenRange> operations;

private:
  void addWrapper(const TokenizedText &tokens, TokenIndex use) {
    const source::Directive *directive = tokens.directiveOf(use);
    if (directive != nullptr && directive->name == "define") {
      checkers_.insert(tokens[directive->operands().first].text);
    } else if (const std::optional<source::FunctionBody> function = source::enclosingFunction(tokens, use);
               function && !source::mentions(tokens, function->body, {"<<<"})) {
      checkers_.insert(tokens[function->name].text);
    }
  }

  void search(const project::SourceFile &source, const frontend::FileFacts &facts) {
    const TokenizedText &tokens = *source.tokens;
    std::vector<TokenRange> sinceLastCheck;
    for (TokenIndex index = 0; index < tokens.size(); ++index) {
      if (tokens[index].directive >= 0)
        continue;
      if (tokens[index + 1] == "(" && checkers_.contains(tokens[index].text)) {
        const std::optional<source::FunctionBody> function =
            sinceLastCheck.size() > 1 ? source::enclosingFunction(tokens, index) : std::nullopt;
        // Nothing clears the error of the last operation.
        for (std::size_t earlier = 0; function && earlier + 1 < sinceLastCheck.size(); ++earlier)
          if (sinceLastCheck[earlier].first > function->body.first &&
              goesUnread(tokens, sinceLastCheck[earlier]))
            operations.emplace(&source, sinceLastCheck[earlier]);
        sinceLastCheck.clear();
      } else if (const std::optional<TokenRange> operation = operationAt(tokens, facts, index)) {
        sinceLastCheck.push_back(*operation);
      }
    }
  }

  /// The two functions, and the program's macros and functions that call them.
  std::unordered_set<std::string_view> checkers_ = {"cudaGetLastError", "cudaPeekAtLastError"};
};

} // namespace

void lastError(FileRewrite &rewrite) {
  const auto &atRisk = rewrite.view.survey<ErrorsAtRisk>().operations;
  if (atRisk.empty())
    return;
  if (rewrite.rules.rocm.major >= 7) {
    if (const auto first = atRisk.lower_bound(&rewrite.file); atRisk.contains(&rewrite.file))
      rewrite.report(
          "needs-rocm", first->second.first,
          "an error here reaches the later check only with ROCm 7: in 6.4 the next call clears it");
    return;
  }
  for (auto [entry, end] = atRisk.equal_range(&rewrite.file); entry != end; ++entry) {
    if (rewrite.tokens[entry->second.first] == "<<<")
      rewrite.wrap(entry->second, "", ", hipshiftKeepLaunchError()");
    else
      rewrite.wrap(entry->second, "hipshiftKeepError(", ")");
    rewrite.require("last_error.h");
  }
  for (const source::Call &check : rewrite.callsTo({"cudaGetLastError", "cudaPeekAtLastError"})) {
    rewrite.replace(check.name, replaceAll(rewrite.tokens[check.name].text, "cuda", "hipshift"));
    rewrite.require("last_error.h");
  }
}

} // namespace hipshift::rewrite::passes
