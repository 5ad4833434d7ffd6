// cuda::atomic  ->  hipshift::cuda::atomic
// The support headers keep out of `cuda`, since rocThrust may bring another library of that name.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

struct CudaNamespace {
  /// Thrust's and CUB's headers bring it too.
  bool isIncluded = false;
  /// What the program names in namespaces of its own that are called `cuda`.
  std::set<std::string_view> ownWords;

  explicit CudaNamespace(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources) {
      for (const project::Include &include : source.includes)
        isIncluded = isIncluded || (!include.source && contains(include.spelling, "/") &&
                                    isOneOf(split(include.spelling, '/').front(), {"cuda", "cub", "thrust"}));
      if (!project::isSupportHeader(source) && contains(source.tokens->text(), "namespace"))
        findOwnWords(*source.tokens);
    }
  }

private:
  void findOwnWords(const source::TokenizedText &tokens) {
    for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
      if (tokens[index] != "cuda" || tokens[index + 1] != "{")
        continue;
      ownWords.insert("cuda");
      const source::TokenIndex end = source::closingBracket(tokens, index + 1).value_or(tokens.size());
      for (source::TokenIndex word = index + 2; word < end; ++word)
        if (tokens[word - 1] != "::" && tokens[word] != "std")
          ownWords.insert(tokens[word].text);
    }
  }
};

/// Whether one of the file's own #include lines becomes this support header.
bool includesInPlace(const FileRewrite &rewrite, const std::string &support) {
  return std::ranges::any_of(rewrite.file.includes, [&](const project::Include &include) {
    const rules::Rule *rule = rewrite.rules.header(include.spelling);
    return rule != nullptr && fs::path(rule->hip).filename() == support;
  });
}

} // namespace

void libcudacxx(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto &library = rewrite.view.survey<CudaNamespace>();
  for (source::TokenIndex index = 0; library.isIncluded && index < tokens.size(); ++index) {
    const bool isGlobal = tokens[index - 1] == "::" && (tokens[index - 2].end() < tokens[index - 1].offset ||
                                                        !tokens[index - 2].isIdentifier());
    if (tokens[index] != "cuda" || (source::isMemberOrQualified(tokens, index) && !isGlobal) ||
        source::isProse(tokens, index) || rewrite.isForNvidiaOnly(index))
      continue;
    const bool isWhole =
        tokens[index + 1] == ";" && (tokens[index - 1] == "namespace" || tokens[index - 3] == "namespace");
    if (!isWhole && tokens[index + 1] != "::")
      continue;
    const std::string name = fmt::format("cuda::{}", isWhole ? "std" : tokens[index + 2].text);
    const rules::Rule *member = rewrite.rules.name(fmt::format("{}::{}", name, tokens[index + 4].text));
    const rules::Rule *rule = member != nullptr ? member : rewrite.rules.name(name);
    const bool isOwn =
        library.ownWords.contains(isWhole || rule == nullptr ? "cuda" : tokens[index + 2].text);
    if (isOwn && !isGlobal)
      continue;
    if (rule != nullptr && !isWhole)
      rewrite.adopt(index + 2, *rule);
    if (rule == nullptr || !rule->isMapped()) {
      rewrite.report("unmapped-name", index,
                     fmt::format("'{}{}' has no HIP equivalent", name,
                                 member != nullptr ? fmt::format("::{}", tokens[index + 4].text) : ""),
                     rule != nullptr ? rule->advice : "");
      continue;
    }
    rewrite.replace(index, "hipshift::cuda");
    if (!includesInPlace(rewrite, rule->support))
      rewrite.require(rule->support);
  }
}

} // namespace hipshift::rewrite::passes
