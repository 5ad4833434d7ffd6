#pragma once

#include "lib/support/text.h"

namespace hipshift {

/// A field that stays text in a spreadsheet, whether commas or semicolons separate the fields.
inline std::string csvCell(std::string_view text) {
  std::string cell = printable(text);
  if (cell.find_first_of("=+-@") == 0)
    cell.insert(0, "'");
  return cell.find_first_of(";,\"") == std::string::npos ? cell : '"' + replaceAll(cell, "\"", "\"\"") + '"';
}

} // namespace hipshift
