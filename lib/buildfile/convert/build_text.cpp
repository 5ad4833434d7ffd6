#include "lib/buildfile/convert/build_text.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <utility>

namespace hipshift::buildfile {

using source::Offset;

BuildText::BuildText(fs::path original, fs::path placeInPort)
    : original_(std::move(original)), placeInPort_(std::move(placeInPort)),
      originalText_(readBuildFile(original_)), text_(originalText_) {}

void BuildText::replace(Word word, std::string replacement) {
  // A rule that serves several targets asks for its edit once for each.
  if (const source::Edit edit{word.begin, word.end(), std::move(replacement)};
      edit.text != word.text && std::ranges::find(edits_, edit) == edits_.end())
    edits_.push_back(edit);
}

void BuildText::insert(Offset offset, std::string_view addition) {
  replace({"", offset}, replaceAll(addition, "\n", contains(text_, "\r\n") ? "\r\n" : "\n"));
}

void BuildText::remove(Word word) {
  constexpr std::string_view separators = " \t;";
  const std::string_view text = text_;
  const Offset taken = std::max(edits_.empty() || edits_.back().end > word.begin ? 0 : edits_.back().end,
                                lineStart(word.begin));
  Offset begin = word.begin;
  Offset end = word.end();
  while (begin > taken && contains(separators, text.substr(begin - 1, 1)))
    --begin;
  // The first word of a line keeps its indentation, and takes the blank after it instead.
  if (begin == word.begin || begin == lineStart(begin)) {
    begin = word.begin;
    end = static_cast<Offset>(std::min(text.find_first_not_of(separators, end), text.size()));
  }
  replace({text.substr(begin, end - begin), begin}, "");
}

bool BuildText::commit() {
  source::EditedText edited = source::applyEdits(text_, std::exchange(edits_, {}));
  for (const source::Edit &conflict : edited.conflicts)
    report("edit-conflict", conflict.begin, fmt::format("'{}' could not be written here", conflict.text));
  text_ = std::move(edited.text);
  return !edited.applied.empty();
}

void BuildText::report(std::string_view id, Offset offset, std::string message, std::string advice) {
  const auto line = static_cast<unsigned>(std::count(text_.begin(), text_.begin() + offset, '\n'));
  const std::vector<std::string_view> lines = splitLines(originalText_);
  const auto lineAt = [&](unsigned index) {
    return index < lines.size() ? lines[index] : std::string_view();
  };
  const std::string marker = fmt::format("hipshift: allow({})", id);
  if (contains(lineAt(line), marker) ||
      (trim(lineAt(line - 1)).starts_with('#') && contains(lineAt(line - 1), marker)))
    return;
  const auto column = std::min<unsigned>(offset - lineStart(offset), lineAt(line).size());
  rules::Finding finding = rules::Finding::of(id, original_, {line + 1, column + 1}, std::move(message));
  finding.advice = std::move(advice);
  finding.sourceLine = lineAt(line);
  if (std::ranges::none_of(findings_, [&](const rules::Finding &earlier) {
        return earlier.position.line == finding.position.line && earlier.message == finding.message;
      }))
    findings_.push_back(std::move(finding));
}

void BuildText::reportUnconverted(bool failsByDefault, Offset offset, std::string message,
                                  std::string advice) {
  report(failsByDefault ? "build-not-converted" : "build-side-rule", offset, std::move(message),
         std::move(advice));
}

Offset BuildText::lineStart(Offset offset) const {
  return std::max(wholeText(text_).begin,
                  static_cast<Offset>(std::string_view(text_).substr(0, offset).rfind('\n') + 1));
}

Offset BuildText::nextLine(Offset offset) const {
  const std::size_t newline = text_.find('\n', offset);
  return static_cast<Offset>(newline == std::string::npos ? text_.size() : newline + 1);
}

} // namespace hipshift::buildfile
