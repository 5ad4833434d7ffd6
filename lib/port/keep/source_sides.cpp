#include "lib/port/keep/source_sides.h"

#include "lib/source/amd_sides.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::port {
namespace {

using source::Directive;
using source::Edit;
using source::Offset;
using source::TokenIndex;
using source::TokenizedText;

Offset offsetAfterDeleting(Offset offset, const std::vector<Edit> &deletions) {
  Offset deleted = 0;
  for (const Edit &span : deletions)
    deleted += std::clamp(offset, span.begin, span.end) - span.begin;
  return offset - deleted;
}

/// The part of `text` from `begin` to `end`, after edits that lie in it.
std::string editedPart(std::string_view text, Offset begin, Offset end, std::vector<Edit> edits) {
  for (Edit &edit : edits) {
    edit.begin -= begin;
    edit.end -= begin;
  }
  return source::applyEdits(text.substr(begin, end - begin), std::move(edits)).text;
}

/// The starts of the lines before which a directive may stand, and the end of the text.
std::set<Offset> placesForDirectives(const TokenizedText &tokens) {
  const std::string_view text = tokens.text();
  std::set<Offset> places = {tokens.lineStart(0)};
  std::string brackets;
  for (TokenIndex index = 0; index <= tokens.size(); ++index) {
    const source::Token &before = tokens[index - 1];
    const source::Token &token = tokens[index];
    // Not every preprocessor takes a directive among a macro's arguments.
    const bool isOpen = brackets.ends_with('(') && before.directive < 0 && token.directive < 0;
    const std::string_view upToToken = text.substr(0, index < tokens.size() ? token.offset : text.size());
    for (std::size_t newline = upToToken.find('\n', before.end());
         !isOpen && newline != std::string_view::npos; newline = upToToken.find('\n', newline + 1))
      if (const std::string_view line = text.substr(0, newline);
          !line.ends_with('\\') && !line.ends_with("\\\r"))
        places.insert(newline + 1);
    if (token.directive >= 0)
      continue;
    if (token == "(" || token == "{")
      brackets += token.text;
    else if (token == ")" && brackets.ends_with('('))
      brackets.pop_back();
    else if (token == "}" && contains(brackets, "{"))
      brackets.resize(brackets.rfind('{'));
  }
  for (const source::Token &comment : tokens.comments()) {
    // Such a comment must stay next to the line that follows it.
    const std::size_t end =
        contains(comment.text, "hipshift: allow(") ? text.find('\n', comment.end()) + 1 : comment.end();
    places.erase(places.upper_bound(comment.offset),
                 places.upper_bound(std::max<Offset>(end, comment.end())));
  }
  places.insert(text.size());
  return places;
}

class SideWriter {
public:
  SideWriter(std::string text, const NameMacros &macros) : tokens_(std::move(text)), macros_(macros) {}

  std::string run(const std::vector<Edit> &edits) {
    const std::set<Offset> places = placesForDirectives(tokens_);
    const source::AmdSides sides = source::AmdSides::of(tokens_.text(), source::sourceSwitch);
    std::map<const Directive *, std::vector<Edit>> conditions;
    std::vector<Block> blocks;
    for (const Edit &edit : edits) {
      if (std::ranges::any_of(sides.changedByHand,
                              [&](const Edit &own) { return own.begin < edit.end && edit.begin < own.end; }))
        continue;
      if (const Directive *directive = conditionAround(edit)) {
        conditions[directive].push_back(edit);
        continue;
      }
      const Offset begin = *std::prev(places.upper_bound(std::max(edit.begin, *places.begin())));
      const bool endsLine = edit.text.empty() ? edit.begin == begin : edit.text.ends_with('\n');
      const auto end = endsLine || edit.end == *places.rbegin() ? places.lower_bound(edit.end)
                                                                : places.upper_bound(edit.end);
      if (blocks.empty() || blocks.back().end < begin)
        blocks.push_back({begin, begin, {}});
      blocks.back().end = std::max(blocks.back().end, *end);
      blocks.back().edits.push_back(edit);
    }
    for (const auto &[directive, made] : conditions)
      writeCondition(*directive, made);
    for (const Block &block : blocks)
      writeBlock(block);
    return source::applyEdits(tokens_.text(), std::move(written_)).text;
  }

private:
  /// Whole lines, and the edits in them.
  struct Block {
    Offset begin;
    Offset end;
    std::vector<Edit> edits;
  };

  [[nodiscard]] const Directive *conditionAround(const Edit &edit) const {
    for (const source::Branch &branch : tokens_.branches()) {
      const Directive &directive = tokens_.directives()[branch.directive];
      if (const source::TokenRange condition = directive.operands();
          condition.size() > 0 && tokens_[condition.first].offset <= edit.begin &&
          edit.end <= tokens_[condition.end - 1].end())
        return &directive;
    }
    return nullptr;
  }

  void writeBlock(const Block &block) {
    const std::string_view text = tokens_.text();
    const bool followsText = block.begin == text.size() && !text.empty() && !text.ends_with('\n');
    written_.push_back(
        {block.begin, block.end,
         std::string(followsText ? tokens_.lineEnd() : "") +
             source::bothSides(source::sourceSwitch, editedPart(text, block.begin, block.end, block.edits),
                               text.substr(block.begin, block.end - block.begin), tokens_.lineEnd())});
  }

  void writeCondition(const Directive &directive, const std::vector<Edit> &edits) {
    const source::TokenRange operands = directive.operands();
    const Offset begin = tokens_[operands.first].offset;
    const Offset end = tokens_[operands.end - 1].end();
    std::string nvidia(tokens_.spelling(operands));
    std::string amd = editedPart(tokens_.text(), begin, end, edits);
    std::string keyword(directive.name);
    if (keyword.ends_with("def")) {
      const bool isNegated = keyword.ends_with("ndef");
      keyword.resize(keyword.size() - (isNegated ? 4 : 3));
      for (std::string *side : {&nvidia, &amd})
        *side = fmt::format("{}defined({})", isNegated ? "!" : "", *side);
    }
    amd = replaceAll(replaceAll(amd, "\\\r\n", " "), "\\\n", " ");
    const std::string tested = macroTestedAlone(nvidia);
    const std::string further = macroTestedAlone(amd);
    const source::Token &name = tokens_[directive.tokens.first + 1];
    written_.push_back({name.offset, name.end(), keyword});
    written_.push_back({begin, end,
                        !tested.empty() && !further.empty() && !macros_.contains(tested)
                            ? nvidia + source::furtherTest(further, nvidia.starts_with('!'))
                            : (name.end() == begin ? " " : "") + source::conditionForAmd(amd) + nvidia});
  }

  /// The X of `defined(X)` or `!defined(X)`; otherwise empty.
  static std::string macroTestedAlone(const std::string &condition) {
    const TokenizedText tokens(condition);
    const TokenIndex first = tokens[0] == "!" ? 1 : 0;
    const bool isAlone = tokens.size() == first + 4 && tokens[first] == "defined" && tokens[first + 1] == "(";
    return std::string(isAlone ? tokens[first + 2].text : "");
  }

  TokenizedText tokens_;
  const NameMacros &macros_;
  std::vector<Edit> written_;
};

} // namespace

std::string withAmdSides(const KeptFile &file, const NameMacros &macros) {
  const std::vector<Edit> &earlier = file.source->amdSides;
  std::string text = source::applyEdits(file.source->tokens->text(), earlier).text;
  if (file.edits.empty())
    return text;
  std::vector<Edit> edits = file.edits;
  std::int64_t order = 0;
  for (Edit &edit : edits)
    edit = {offsetAfterDeleting(edit.begin, earlier), offsetAfterDeleting(edit.end, earlier),
            std::move(edit.text), order++};
  return SideWriter(std::move(text), macros).run(edits);
}

} // namespace hipshift::port
