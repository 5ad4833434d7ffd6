#include "tools/hipshift/env_command.h"

#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "verify/run/runner/devices.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstdlib>

namespace hipshift::cli {

void EnvCommand::describe(CLI::App &app) {
  app.add_option("COMMAND", words, "With its arguments. Without one, the variables are printed for a shell");
  app.positionals_at_end();
}

Status EnvCommand::execute() const {
  std::map<std::string, std::string> variables = toolchain::Rocm::find().buildEnvironment();
  // The fetched ROCm has no tool with which a build could ask for the machine's chip.
  if (const std::vector<record::Device> devices = run::surveyAmd().devices;
      !devices.empty() && environmentVariable("HIP_ARCH").empty())
    variables["HIP_ARCH"] = devices.front().architecture;
  for (const auto &[name, value] : variables) {
    if (words.empty())
      fmt::print("export {}={}\n", name, shellCommand({value}));
    else
      ::setenv(name.c_str(), value.c_str(), 1);
  }
  if (words.empty())
    return Status::Success;
  if (!findProgram(words.front()))
    throw badInput("cannot find the program '{}'", words.front());
  becomeProcess(words);
}

} // namespace hipshift::cli
