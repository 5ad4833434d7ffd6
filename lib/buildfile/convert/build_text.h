#pragma once

#include "lib/buildfile/read/words.h"
#include "lib/rules/finding.h"
#include "lib/source/edits.h"

namespace hipshift::buildfile {

/// A build file on its way to the port. Each pass collects edits against `text()` and commits them. All but
/// the last keep the number of lines, so that a finding of any pass has the original's line.
class BuildText {
public:
  BuildText(fs::path original, fs::path placeInPort);

  [[nodiscard]] const std::string &text() const { return text_; }
  [[nodiscard]] const fs::path &placeInPort() const { return placeInPort_; }
  [[nodiscard]] bool isChanged() const { return text_ != originalText_; }
  [[nodiscard]] const std::vector<rules::Finding> &findings() const { return findings_; }

  void replace(Word word, std::string replacement);
  /// Each LF of `addition` becomes the file's own line end.
  void insert(source::Offset offset, std::string_view addition);
  /// Takes the word out of its list, with the blank or semicolon on one side.
  void remove(Word word);
  /// Applies the edits, after which no earlier Word is valid, and says whether there were any.
  bool commit();

  /// Unless the line, or a comment just above it, says `hipshift: allow(id)`.
  void report(std::string_view id, source::Offset offset, std::string message, std::string advice = {});
  /// An error if a build with no arguments would meet the problem, else a warning.
  void reportUnconverted(bool failsByDefault, source::Offset offset, std::string message,
                         std::string advice = {});

  [[nodiscard]] source::Offset lineStart(source::Offset offset) const;
  /// The start of the next line, or the end of the text.
  [[nodiscard]] source::Offset nextLine(source::Offset offset) const;

private:
  fs::path original_;
  fs::path placeInPort_;
  std::string originalText_;
  std::string text_;
  std::vector<source::Edit> edits_;
  std::vector<rules::Finding> findings_;
};

} // namespace hipshift::buildfile
