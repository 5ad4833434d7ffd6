// A header that the user has excluded stays CUDA, and the ported file that includes it may then not compile.

#include "lib/project/source_text.h"
#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

bool usesCuda(const fs::path &header, const rules::RuleSet &rules) {
  const auto text = project::readSource(header);
  const auto *file = std::get_if<0>(&text);
  return file != nullptr &&
         source::anyToken(*file->tokens, {0, file->tokens->size()}, [&](const source::Token &token) {
           const rules::Rule *rule = token.kind == source::TokenKind::HeaderName
                                         ? rules.header(token.text.substr(1, token.text.size() - 2))
                                         : rules.name(token.text);
           return rule != nullptr && rule->hip != token.text;
         });
}

} // namespace

void excludedHeaders(FileRewrite &rewrite) {
  for (const project::Include &include : rewrite.file.includes)
    if (!include.excludedFile.empty() && usesCuda(include.excludedFile, rewrite.rules))
      rewrite.report("excluded-header", include.token,
                     fmt::format("'{}' is excluded, and uses CUDA", include.spelling));
}

} // namespace hipshift::rewrite::passes
