#pragma once

#include "lib/support/text.h"

namespace hipshift {

/// "a, b, and 3 more".
inline std::string listed(std::vector<std::string> items, std::size_t most) {
  if (const std::size_t count = items.size(); count > most) {
    items.resize(most);
    items.push_back("and " + std::to_string(count - most) + " more");
  }
  return join(items, ", ");
}

} // namespace hipshift
