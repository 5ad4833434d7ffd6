// nvcc includes the runtime's header ahead of every .cu file; HIP's compilers do not. This pass adds it where
// the file does not start with it, and the support headers that the other passes asked for.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

using source::Offset;

constexpr std::string_view runtimeHeader = "hip/hip_runtime.h";

/// Whether only the system's headers come before an #include of the runtime.
bool startsWithRuntime(const FileRewrite &rewrite) {
  source::TokenIndex next = 0;
  for (const project::Include &include : rewrite.file.includes) {
    const source::Directive &directive = *rewrite.tokens.directiveOf(include.token);
    const rules::Rule *rule = rewrite.rules.header(include.spelling);
    while (rewrite.tokens[next + 1] == "pragma" && rewrite.tokens[next + 2] == "clang" &&
           rewrite.tokens.directiveOf(next) != nullptr)
      next = rewrite.tokens.directiveOf(next)->tokens.end;
    if (directive.tokens.first != next || (include.source && !contains(include.spelling, "hipshift/")))
      return false;
    if (include.spelling == runtimeHeader || (rule != nullptr && rule->hip == runtimeHeader))
      return true;
    next = directive.tokens.end;
  }
  return false;
}

/// The first line of code: after the leading comments, `#pragma once` and the include guard.
Offset firstLineOfCode(const source::TokenizedText &tokens) {
  source::TokenIndex first = 0;
  if (tokens[1] == "pragma" && tokens[2] == "once")
    first = tokens.directives().front().tokens.end;
  if (const int guard = source::includeGuardBranch(tokens); guard >= 0)
    first = tokens.directives()[tokens.branches()[guard].directive + 1].tokens.end;
  if (first >= tokens.size())
    return static_cast<Offset>(tokens.text().size());
  const Offset lineStart = tokens.lineStart(tokens[first].offset);
  const bool startsInComment = std::ranges::any_of(tokens.comments(), [&](const source::Token &comment) {
    return comment.offset < lineStart && lineStart < comment.end();
  });
  return startsInComment ? tokens[first].offset : lineStart;
}

} // namespace

void addedIncludes(FileRewrite &rewrite) {
  std::vector<std::string> headers;
  // HIP's headers for NVIDIA use CUDA's names, so they must come before any definition of one.
  if (!rewrite.definitions.empty() || (rewrite.file.language == source::Language::Cuda &&
                                       rewrite.tokens.size() > 0 && !startsWithRuntime(rewrite)))
    headers.push_back("<" + std::string(runtimeHeader) + ">");
  for (const std::string &header : rewrite.supportHeaders)
    headers.push_back(pathFrom(rewrite.file, fs::path(project::supportFolder) / header));

  std::string &lines = rewrite.heading;
  for (const std::string &header : headers)
    lines.append("#include ").append(header).append(rewrite.tokens.lineEnd());
  for (const std::string &definition : rewrite.definitions)
    lines.append(definition).append(rewrite.tokens.lineEnd());
  for (const std::string &directive : rewrite.directives)
    lines.append(directive).append(rewrite.tokens.lineEnd());
  if (!lines.empty()) {
    const Offset place = firstLineOfCode(rewrite.tokens);
    rewrite.edits.insert(rewrite.edits.begin(), {place, place, lines});
  }
}

} // namespace hipshift::rewrite::passes
