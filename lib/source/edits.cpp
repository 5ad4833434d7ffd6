#include "lib/source/edits.h"

#include <algorithm>
#include <tuple>

namespace hipshift::source {

EditedText applyEdits(std::string_view original, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {},
                           [](const Edit &edit) { return std::tuple(edit.begin, edit.end, edit.rank); });
  EditedText result;
  Offset copied = 0;
  for (const Edit &edit : edits) {
    if (edit.begin < copied) {
      result.conflicts.push_back(edit);
      continue;
    }
    result.text.append(original.substr(copied, edit.begin - copied)).append(edit.text);
    copied = edit.end;
    result.applied.push_back(edit);
  }
  result.text.append(original.substr(copied));
  return result;
}

} // namespace hipshift::source
