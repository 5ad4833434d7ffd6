#include "lib/source/amd_sides.h"

#include "lib/formats/digest.h"
#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::source {
namespace {

constexpr std::size_t digestLength = 6;
constexpr std::string_view markInCondition = "/* hipshift ";

/// A formatter may change blanks and line breaks.
std::string withoutLayout(std::string_view text) {
  std::string bare(text);
  std::erase_if(bare, [](char byte) { return contains(" \t\r\n\\", {&byte, 1}); });
  return bare;
}

std::string digestOfSide(std::string_view side) {
  return formats::digest(withoutLayout(side)).substr(0, digestLength);
}

std::string markedLine(const SwitchSyntax &syntax, std::string_view word, std::string_view digest = {}) {
  return fmt::format("{} {} hipshift{}{}{}", word, syntax.commentStart, digest.empty() ? "" : " ", digest,
                     syntax.commentEnd);
}

std::string markedPart(const std::string &part) {
  return fmt::format("{} {}{} */", part, markInCondition, digestOfSide(part));
}

class SideFinder {
public:
  SideFinder(std::string_view text, const SwitchSyntax &syntax) : text_(text), syntax_(syntax) {}

  AmdSides run() {
    const std::size_t start = text_.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    for (std::size_t mark = text_.find("hipshift"); mark != std::string_view::npos;) {
      const std::size_t end = std::min(text_.find('\n', mark), text_.size() - 1) + 1;
      read({static_cast<Offset>(std::max(start, text_.rfind('\n', mark) + 1)), static_cast<Offset>(end), {}});
      mark = text_.find("hipshift", end);
    }
    return std::move(sides_);
  }

private:
  [[nodiscard]] std::string_view between(Offset begin, Offset end) const {
    return text_.substr(begin, end - begin);
  }
  [[nodiscard]] bool isMarked(const Edit &line, std::string_view word, std::string_view digest = {}) const {
    return withoutLayout(between(line.begin, line.end)) == withoutLayout(markedLine(syntax_, word, digest));
  }

  void read(const Edit &line) {
    if (withoutLayout(between(line.begin, line.end))
            .starts_with(withoutLayout(fmt::format("{}{}hipshift", syntax_.open, syntax_.commentStart))))
      marks_ = {line};
    else if (marks_.size() == 1 && isMarked(line, syntax_.otherwise))
      marks_.push_back(line);
    else if (!marks_.empty() && isMarked(line, syntax_.close))
      closeSwitch(line);
    else if (marks_.empty() && syntax_.open == sourceSwitch.open)
      readCondition(line);
  }

  void closeSwitch(const Edit &last) {
    const Edit &first = marks_.front();
    const Edit &afterAmd = marks_.size() > 1 ? marks_.back() : last;
    if (!isMarked(first, syntax_.open, digestOfSide(between(first.end, afterAmd.begin)))) {
      sides_.changedByHand.push_back({first.begin, last.end, {}});
    } else {
      sides_.written.push_back({first.begin, afterAmd.end, {}});
      if (marks_.size() > 1)
        sides_.written.push_back(last);
    }
    marks_.clear();
  }

  void readCondition(const Edit &line) {
    const std::string_view words = between(line.begin, line.end);
    const std::size_t mark = words.find(markInCondition);
    if (mark == std::string_view::npos || !contains(words.substr(mark), "*/"))
      return;
    const std::string_view digest = words.substr(mark + markInCondition.size(), digestLength);
    const std::size_t end = words.find("*/", mark) + 2;
    const std::size_t choice = words.find(fmt::format("defined({})", amdMacro));
    for (const std::size_t begin : {choice, words.rfind(" ||", mark), words.rfind(" &&", mark)})
      if (begin < mark && digestOfSide(words.substr(begin, mark - begin)) == digest) {
        const bool takesBlank = begin == choice && words.substr(end).starts_with(' ');
        sides_.written.push_back({static_cast<Offset>(line.begin + begin),
                                  static_cast<Offset>(line.begin + end + (takesBlank ? 1 : 0)),
                                  {}});
        return;
      }
    sides_.changedByHand.push_back(line);
  }

  std::string_view text_;
  const SwitchSyntax &syntax_;
  /// The marked lines of the switch that is open.
  std::vector<Edit> marks_;
  AmdSides sides_;
};

} // namespace

std::string bothSides(const SwitchSyntax &syntax, std::string_view amd, std::string_view nvidia,
                      std::string_view lineEnd) {
  std::string text;
  const auto addLines = [&](std::string_view lines) {
    text.append(lines).append(lines.empty() || lines.ends_with('\n') ? "" : lineEnd);
  };
  addLines(markedLine(syntax, syntax.open, digestOfSide(amd)));
  addLines(amd);
  addLines(nvidia.empty() ? "" : markedLine(syntax, syntax.otherwise));
  addLines(nvidia);
  addLines(markedLine(syntax, syntax.close));
  return text;
}

std::string conditionForAmd(std::string_view condition) {
  return markedPart(fmt::format("defined({}) ? ({}) :", amdMacro, condition)) + " ";
}

std::string furtherTest(std::string_view macro, bool isNegated) {
  return markedPart(fmt::format(" {}defined({})", isNegated ? "&& !" : "|| ", macro));
}

AmdSides AmdSides::of(std::string_view text, const SwitchSyntax &syntax) {
  return SideFinder(text, syntax).run();
}

std::string blankedOut(std::string text, const std::vector<Edit> &spans) {
  for (const Edit &span : spans)
    std::replace_if(
        text.begin() + span.begin, text.begin() + span.end,
        [](char byte) { return byte != '\r' && byte != '\n'; }, ' ');
  return text;
}

} // namespace hipshift::source
