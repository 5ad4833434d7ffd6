#pragma once

#include "verify/compare/text/roles.h"

namespace hipshift::compare {

/// The lines of what a run printed, in a few bytes each. A very long line comes in pieces.
class Output {
public:
  /// Leaves out the lines that the rules ignore. `text` must outlive it.
  Output(std::string_view text, const LineRules &rules);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  std::string_view operator[](std::size_t index) const {
    return text_.substr(pieces_[index].start, pieces_[index].bytes);
  }

private:
  /// An output has at most 64 MiB.
  struct Piece {
    std::uint32_t start;
    std::uint32_t bytes;
  };

  std::string_view text_;
  std::vector<Piece> pieces_;
};

/// Another run's output, with its lines paired with those of a base.
class AlignedOutput {
public:
  AlignedOutput(const Output &base, std::string_view text, const LineRules &rules, const Roles &roles);

  /// The line that goes with one of the base's.
  Witnesses::Text operator[](std::size_t line) const;
  /// Lines that go with none, by the base's line that they come before.
  [[nodiscard]] const std::multimap<std::size_t, std::string_view> &extras() const { return extras_; }
  /// The first of the base's lines that is missing, or has an extra one before it.
  [[nodiscard]] std::size_t firstOutOfStep() const { return firstOutOfStep_; }

private:
  static constexpr std::uint32_t none = UINT32_MAX;

  const Output &base_;
  /// Empty if the text is the base's.
  std::optional<Output> own_;
  /// Empty if each line goes with the one of its number.
  std::vector<std::uint32_t> partners_;
  std::multimap<std::size_t, std::string_view> extras_;
  std::size_t firstOutOfStep_ = SIZE_MAX;
};

} // namespace hipshift::compare
