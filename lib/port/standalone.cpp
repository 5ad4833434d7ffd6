#include "lib/port/standalone.h"

#include "lib/project/units.h"
#include "lib/rules/rules.h"
#include "lib/source/edits.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace hipshift::port {
namespace {

constexpr std::string_view opening = "/* hipshift inlined ";
constexpr std::string_view closing = "/* End of what hipshift inlined. */";

class Inliner {
public:
  explicit Inliner(std::string_view lineEnd) : lineEnd_(lineEnd) {}

  /// `folder` is where the text stands in a port: empty for the user's file.
  std::string expand(const source::TokenizedText &tokens, const fs::path &folder) {
    const int guard = source::includeGuardBranch(tokens);
    std::vector<source::Edit> edits;
    for (const source::Directive &directive : tokens.directives()) {
      const source::Token &name = tokens[directive.operands().first];
      if (directive.operands().size() == 0 || name.kind != source::TokenKind::HeaderName)
        continue;
      const fs::path header = (folder / name.text.substr(1, name.text.size() - 2)).lexically_normal();
      if (header.parent_path() != project::supportFolder || !fs::is_regular_file(support_ / header))
        continue;
      std::string text = textOf(header, name.branch >= 0 && name.branch != guard);
      if (folder.empty())
        text = fmt::format("{1}{2} */{0}{3}{0}{4}", lineEnd_, opening, name.text, text, closing);
      edits.push_back({tokens[directive.tokens.first].offset, name.end(), std::move(text)});
    }
    return source::applyEdits(tokens.text(), std::move(edits)).text;
  }

private:
  /// A header that only some branch has brought in is repeated; its guard keeps that harmless.
  std::string textOf(const fs::path &header, bool isConditional) {
    const std::set<fs::path> before = present_;
    if (!present_.insert(header).second)
      return {};
    const source::TokenizedText tokens(replaceAll(trim(readFile(support_ / header)), "\n", lineEnd_));
    std::string text = expand(tokens, header.parent_path());
    if (isConditional)
      present_ = before;
    return text;
  }

  fs::path support_ = rules::rulesFolder() / "support";
  std::string_view lineEnd_;
  std::set<fs::path> present_;
};

} // namespace

std::string withSupportHeadersInlined(std::string text) {
  const source::TokenizedText tokens(std::move(text));
  return Inliner(tokens.lineEnd()).expand(tokens, {});
}

std::string withSupportHeadersIncluded(std::string_view text) {
  std::string folded;
  for (;;) {
    const std::size_t start = text.find(opening);
    const std::size_t end = text.find(closing, start);
    if (end == std::string_view::npos)
      return folded.append(text);
    const std::string_view name = text.substr(start + opening.size());
    folded.append(text.substr(0, start)).append("#include ").append(name.substr(0, name.find(' ')));
    text.remove_prefix(end + closing.size());
  }
}

} // namespace hipshift::port
