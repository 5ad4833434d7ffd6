#include "verify/build/build_options.h"

#include "lib/support/error.h"

namespace hipshift::build {

BuildKind parseBuildKind(std::string_view name) {
  static const std::map<std::string_view, BuildKind> kinds = {{"auto", BuildKind::Automatic},
                                                              {"plain", BuildKind::Plain},
                                                              {"cmake", BuildKind::CMake},
                                                              {"make", BuildKind::Make}};
  const auto found = kinds.find(name);
  if (found == kinds.end())
    throw badInput("'{}' is not a kind of build; choose from auto, plain, cmake, make", name);
  return found->second;
}

} // namespace hipshift::build
