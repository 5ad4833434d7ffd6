#pragma once

#include "lib/source/tokens.h"

namespace hipshift::source {

/// Replaces the bytes from `begin` up to `end`; an insertion where the two are equal.
struct Edit {
  Offset begin = 0;
  Offset end = 0;
  std::string text;
  /// Orders the insertions at one offset.
  std::int64_t rank = 0;

  bool operator==(const Edit &) const = default;
};

struct EditedText {
  std::string text;
  std::vector<Edit> applied;
  /// Edits that were left out because they overlap one that was applied.
  std::vector<Edit> conflicts;
};

/// Insertions of one rank at one offset keep their order, and go before a replacement that starts there.
EditedText applyEdits(std::string_view original, std::vector<Edit> edits);

} // namespace hipshift::source
