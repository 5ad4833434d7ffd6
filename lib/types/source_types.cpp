#include "lib/types/source_types.h"

#include <algorithm>

namespace hipshift::types {

std::optional<Scalar> scalarNamed(std::string_view name) {
  const auto *found = std::ranges::find(scalarNames, name);
  return found != scalarNames.end() ? std::optional(static_cast<Scalar>(found - scalarNames.begin()))
                                    : std::nullopt;
}

std::size_t sizeOf(Scalar scalar) {
  constexpr std::array<std::size_t, scalarNames.size()> sizes = {1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 8};
  return sizes.at(static_cast<std::size_t>(scalar));
}

Layout Layout::of(Scalar scalar) {
  return {.name = std::string(scalarNames.at(static_cast<std::size_t>(scalar))),
          .bytes = sizeOf(scalar),
          .members = {{.scalar = scalar}}};
}

void SourceTypes::merge(SourceTypes other) {
  kernels.merge(other.kernels);
  variables.merge(other.variables);
  functions.merge(other.functions);
  for (Layout &element : other.vectorElements)
    if (std::ranges::count(vectorElements, element) == 0)
      vectorElements.push_back(std::move(element));
  kernelsPrint |= other.kernelsPrint;
  kernelsReadClock |= other.kernelsReadClock;
}

} // namespace hipshift::types
