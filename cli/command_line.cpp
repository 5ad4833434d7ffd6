#include "cli/command_line.h"

#include "cli/compare_command.h"
#include "cli/doctor_command.h"
#include "cli/port_command.h"
#include "cli/run_command.h"
#include "cli/verify_command.h"
#include "toolchain/defaults.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

/// `takesRest` receives what follows `--`; a command without it takes nothing there.
template <class Command>
void addCommand(CLI::App &app, const char *name, const char *summary, Command &command, Arguments *takesRest,
                const Arguments &rest, int &status) {
  CLI::App &subcommand = *app.add_subcommand(name, summary);
  command.describe(subcommand);
  subcommand.callback([&command, takesRest, &rest, &status, name] {
    if (takesRest != nullptr)
      *takesRest = *takesRest + rest;
    else if (!rest.empty())
      throw badInput("{} takes nothing after --", name);
    status = static_cast<int>(command.execute());
  });
}

} // namespace

int runCommandLine(int argc, char **argv) {
  char **const end = argv + argc;
  char **const separator = std::find(argv, end, std::string_view("--"));
  const Arguments rest(separator == end ? end : separator + 1, end);

  CLI::App app("Ports CUDA to HIP, and shows whether the port computes the same results.", "hipshift");
  app.set_version_flag("--version", std::string("hipshift ") + buildDefaults.version);
  app.require_subcommand(0, 1);
  int status = 0;
  PortCommand port;
  RunCommand run;
  CompareCommand compare;
  VerifyCommand verify;
  DoctorCommand doctor;
  addCommand(app, "port", "Port a file or a tree to HIP", port, &port.input.compilerFlags, rest, status);
  addCommand(app, "run", "Build and run one version of a program", run, &run.execution.arguments, rest,
             status);
  addCommand(app, "compare", "Compare two records", compare, nullptr, rest, status);
  addCommand(app, "verify", "Port, run on each target, and compare", verify, &verify.execution.arguments,
             rest, status);
  addCommand(app, "doctor", "List toolchains and GPUs, and try a kernel on each target", doctor, nullptr,
             rest, status);
  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Status::BadInput);
  }
  if (app.get_subcommands().empty())
    throw badInput("a command is needed\n\n{}", app.help());
  return status;
}

} // namespace hipshift
