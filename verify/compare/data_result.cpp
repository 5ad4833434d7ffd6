#include "verify/compare/data_result.h"

#include <array>

namespace hipshift::compare {

std::string_view nameOf(Outcome outcome) {
  constexpr std::array<std::string_view, 5> names = {"same", "left-out", "nondeterministic", "not-compared",
                                                     "differs"};
  return names.at(static_cast<std::size_t>(outcome));
}

} // namespace hipshift::compare
