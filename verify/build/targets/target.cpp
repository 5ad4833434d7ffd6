#include "verify/build/targets/target.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

namespace hipshift::build {
namespace {

const std::vector<std::pair<std::string_view, std::unique_ptr<Target> (*)(std::string_view)>> factories = {
    {"cuda", makeCudaTarget},      {"cuda-emu", makeCudaEmulatorTarget}, {"hip-nvidia", makeHipNvidiaTarget},
    {"hip-amd", makeHipAmdTarget}, {"hip-emu", makeHipEmulatorTarget},
};

} // namespace

bool CompilerCall::has(std::string_view argument) const {
  return std::ranges::find(arguments, argument) != arguments.end();
}

bool CompilerCall::links() const {
  const auto stopsEarlier = [](const std::string &argument) {
    return isOneOf(argument, {"-c", "-E", "-S", "-M", "-MM", "-dc", "-dw", "-r", "-fsyntax-only", "--genco",
                              "--cuda-device-only"});
  };
  // With no file, the build only asks the compiler a question.
  return std::ranges::none_of(arguments, stopsEarlier) &&
         std::ranges::any_of(arguments,
                             [](const std::string &argument) { return !argument.starts_with('-'); });
}

std::vector<std::string> targetNames() {
  std::vector<std::string> names(factories.size());
  std::ranges::transform(factories, names.begin(), [](const auto &entry) { return entry.first; });
  return names;
}

std::unique_ptr<Target> makeTarget(std::string_view specification) {
  const std::string_view name = split(specification, ':').front();
  for (const auto &[known, make] : factories)
    if (known == name)
      return make(specification.substr(std::min(name.size() + 1, specification.size())));
  throw badInput("'{}' is not a target; choose from {}", specification, join(targetNames(), ", "));
}

} // namespace hipshift::build
