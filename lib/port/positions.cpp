#include "lib/port/positions.h"

#include <algorithm>

namespace hipshift::port {

source::Position positionInOriginal(const source::TokenizedText &original, const PortedFile &ported,
                                    source::Position position) {
  std::size_t offset = 0;
  for (unsigned line = 1; line < position.line && offset < ported.text.size(); ++line)
    offset = std::min(ported.text.find('\n', offset), ported.text.size()) + 1;
  offset += std::max(position.column, 1U) - 1;
  // Undoing the edits in order keeps `offset` comparable with the next edit's.
  for (const source::Edit &edit : ported.edits) {
    if (offset < edit.begin)
      break;
    if (offset < edit.begin + edit.text.size())
      return original.position(edit.begin);
    offset = offset - edit.text.size() + (edit.end - edit.begin);
  }
  return original.position(static_cast<source::Offset>(std::min(offset, original.text().size())));
}

} // namespace hipshift::port
