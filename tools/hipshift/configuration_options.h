#pragma once

#include "tools/hipshift/execution_options.h"
#include "tools/hipshift/source_options.h"
#include "verify/pipeline/configuration.h"

#include <functional>

namespace hipshift::cli {

/// What `run` and `verify` take from a hipshift.toml.
struct ConfigurationOptions {
  /// The names of the programs to work on; empty for all.
  std::vector<std::string> only;
  fs::path machinesFile;
  /// The values on the command line, by option.
  std::map<std::string, Arguments> given;

  void describe(CLI::App &app, std::vector<fs::path> &inputs);

  /// The chosen programs of the hipshift.toml that `source` is or holds, and the machines. Without such a
  /// file there are no programs.
  [[nodiscard]] pipeline::Configuration load(const fs::path &source) const;

  /// A copy of `command` with the program's settings, save those that the command line gives. Keys for which
  /// the command has no option are passed over.
  template <class Command>
  [[nodiscard]] Command apply(const pipeline::ProgramEntry &program, Command command) const {
    applySettings(program, [&command](CLI::App &app) { command.describe(app); });
    command.input.source = program.source;
    if (command.execution.arguments.empty())
      command.execution.arguments = program.arguments;
    return command;
  }

private:
  void applySettings(const pipeline::ProgramEntry &program,
                     const std::function<void(CLI::App &)> &describe) const;
};

} // namespace hipshift::cli
