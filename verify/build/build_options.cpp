#include "verify/build/build_options.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

namespace hipshift::build {

// Both compilers take flags from there after all others, so this reaches into any build.
std::map<std::string, std::string> BuildOptions::compilerEnvironment() const {
  if (mayFuse)
    return {};
  return {{"NVCC_APPEND_FLAGS",
           environmentVariable("NVCC_APPEND_FLAGS") + " -fmad=false -Xcompiler=-ffp-contract=off"},
          {"CCC_OVERRIDE_OPTIONS", "#+-ffp-contract=off"},
          {"CCACHE_DISABLE", "1"}};
}

void BuildOptions::turnOnHip() {
  arguments.emplace_back(kind == BuildKind::CMake ? "-DUSE_HIP=ON" : "USE_HIP=1");
  for (std::string &command : commands)
    command.insert(0, "export USE_HIP=1; ");
}

BuildKind parseBuildKind(std::string_view name) {
  static const std::map<std::string_view, BuildKind> kinds = {{"auto", BuildKind::Automatic},
                                                              {"plain", BuildKind::Plain},
                                                              {"cmake", BuildKind::CMake},
                                                              {"make", BuildKind::Make},
                                                              {"python", BuildKind::Python}};
  const auto found = kinds.find(name);
  if (found == kinds.end())
    throw badInput("'{}' is not a kind of build; choose from auto, plain, cmake, make, python", name);
  return found->second;
}

} // namespace hipshift::build
