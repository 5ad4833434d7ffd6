#include "verify/pipeline/configured_build.h"

#include "verify/pipeline/configuration.h"

namespace hipshift::pipeline {

ConfiguredBuild configuredBuild(const fs::path &folder, const build::BuildOptions &given) {
  ConfiguredBuild configured{.original = given};
  if (!fs::exists(folder / configurationName))
    return configured;
  for (const ProgramEntry &program : readConfiguration(folder / configurationName).programs) {
    if (std::error_code missing; !fs::equivalent(program.source, folder, missing))
      continue;
    for (const Setting &setting : program.settings) {
      if (setting.option == "--build" && given.kind == build::BuildKind::Automatic)
        configured.original.kind = build::parseBuildKind(setting.values.front());
      if (setting.option == "--build-arg" && given.arguments.empty())
        configured.original.arguments = setting.values;
    }
    configured.original.commands = program.cudaCommands;
    configured.portCommands = program.hipCommands;
    break;
  }
  return configured;
}

} // namespace hipshift::pipeline
