#include "lib/project/source_text.h"

#include "lib/source/amd_sides.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::project {
namespace {

/// The first token that lies within too many brackets or conditionals.
std::optional<source::TokenIndex> tooDeeplyNested(const source::TokenizedText &tokens) {
  // Each branch of an #if starts at the depth of the #if: both often open the same block.
  std::vector<std::size_t> depthAtIf;
  std::size_t depth = 0;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const source::Token &token = tokens[index];
    if (token.kind != source::TokenKind::Punctuation)
      continue;
    const source::Directive *directive = tokens.directiveOf(index);
    if (directive != nullptr && directive->tokens.first == index) {
      if (directive->name.starts_with("if"))
        depthAtIf.push_back(depth);
      else if (directive->opens >= 0 && !depthAtIf.empty())
        depth = depthAtIf.back();
      else if (directive->name == "endif" && !depthAtIf.empty())
        depthAtIf.pop_back();
    }
    const char first = token.text.front();
    depth += first == '(' || first == '[' || first == '{' ? 1 : 0;
    depth -= (first == ')' || first == ']' || first == '}') && depth > 0 ? 1 : 0;
    if (std::max(depth, depthAtIf.size()) > deepestNesting)
      return index;
  }
  return std::nullopt;
}

} // namespace

std::variant<SourceFile, std::string> readSource(const fs::path &path) {
  if (fs::file_size(path) > largestSourceBytes)
    return fmt::format("it is larger than {} MiB", largestSourceBytes >> 20);
  std::string text;
  try {
    text = readFile(path);
  } catch (const Error &error) {
    return error.what();
  }
  if (text.find('\0') != std::string::npos)
    return "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8";
  SourceFile file;
  file.amdSides = source::AmdSides::of(text, source::sourceSwitch).written;
  file.tokens =
      std::make_unique<const source::TokenizedText>(source::blankedOut(std::move(text), file.amdSides));
  const source::TokenizedText &tokens = *file.tokens;
  if (const std::optional<source::TokenIndex> deep = tooDeeplyNested(tokens))
    return fmt::format("line {} is nested more than {} deep", tokens.position(tokens[*deep].offset).line,
                       deepestNesting);
  return file;
}

} // namespace hipshift::project
