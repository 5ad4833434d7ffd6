#pragma once

#include "lib/source/edits.h"

#include <string_view>
#include <vector>

namespace hipshift::source {

struct ComparedLine {
  /// ' ' for a line of both texts, '-' for one of the old and '+' for one of the new.
  char mark = ' ';
  /// With its line end.
  std::string_view text;
};

/// The lines of both texts in order, with each run of removed lines before the lines that replace it.
std::vector<ComparedLine> compareLines(std::string_view oldText, std::string_view newText);

/// The whole lines to replace so that `before` becomes `after`.
std::vector<Edit> lineEdits(std::string_view before, std::string_view after);

} // namespace hipshift::source
