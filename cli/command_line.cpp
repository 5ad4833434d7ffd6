#include "cli/command_line.h"

#include "cli/compare_command.h"
#include "cli/doctor_command.h"
#include "cli/explain_command.h"
#include "cli/port_command.h"
#include "cli/run_command.h"
#include "cli/scan_command.h"
#include "cli/verify_command.h"
#include "toolchain/defaults.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <memory>

namespace hipshift {
namespace {

/// What the commands share: the words after `--`, and the exit status of the one that ran.
struct Invocation {
  Arguments rest;
  int status = 0;
};

/// The words after `--` go to the program if the command runs one, and otherwise to the compiler.
template <class Command> void passOn(const Arguments &rest, Command &command, const char *name) {
  if constexpr (requires { command.execution.arguments; })
    command.execution.arguments = command.execution.arguments + rest;
  else if constexpr (requires { command.input.compilerFlags; })
    command.input.compilerFlags = command.input.compilerFlags + rest;
  else if (!rest.empty())
    throw badInput("{} takes nothing after --", name);
}

template <class Command>
void addCommand(CLI::App &app, Invocation &invocation, const char *name, const char *summary) {
  const auto command = std::make_shared<Command>();
  CLI::App &subcommand = *app.add_subcommand(name, summary);
  command->describe(subcommand);
  subcommand.callback([command, &invocation, name] {
    passOn(invocation.rest, *command, name);
    invocation.status = static_cast<int>(command->execute());
  });
}

void addCommands(CLI::App &app, Invocation &invocation) {
  addCommand<PortCommand>(app, invocation, "port", "Port a file or a tree to HIP");
  addCommand<ScanCommand>(app, invocation, "scan",
                          "Report what a port would cover and leave, and write no source");
  addCommand<ExplainCommand>(app, invocation, "explain",
                             "Say what a CUDA name becomes, or what a finding means");
  addCommand<RunCommand>(app, invocation, "run", "Build and run one version of a program");
  addCommand<CompareCommand>(app, invocation, "compare", "Compare two records");
  addCommand<VerifyCommand>(app, invocation, "verify", "Port, run on each target, and compare");
  addCommand<DoctorCommand>(app, invocation, "doctor",
                            "List toolchains and GPUs, and try a kernel on each target");
}

} // namespace

int runCommandLine(int argc, char **argv) {
  char **const end = argv + argc;
  char **const separator = std::find(argv, end, std::string_view("--"));
  Invocation invocation{.rest = Arguments(separator == end ? end : separator + 1, end)};

  CLI::App app("Ports CUDA to HIP, and shows whether the port computes the same results.", "hipshift");
  app.set_version_flag("--version", std::string("hipshift ") + buildDefaults.version);
  app.require_subcommand(0, 1);
  addCommands(app, invocation);
  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Status::BadInput);
  }
  if (app.get_subcommands().empty())
    throw badInput("a command is needed\n\n{}", app.help());
  return invocation.status;
}

} // namespace hipshift
