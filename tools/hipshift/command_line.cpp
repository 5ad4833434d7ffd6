#include "tools/hipshift/command_line.h"

#include "lib/toolchain/defaults.h"
#include "tools/hipify/command.h"
#include "tools/hipshift/bench_command.h"
#include "tools/hipshift/compare_command.h"
#include "tools/hipshift/completion_command.h"
#include "tools/hipshift/doctor_command.h"
#include "tools/hipshift/explain_command.h"
#include "tools/hipshift/port_command.h"
#include "tools/hipshift/run_command.h"
#include "tools/hipshift/scan_command.h"
#include "tools/hipshift/verify_command.h"
#include "verify/build/stand_in.h"

#include <CLI/CLI.hpp>

#include "tools/hipshift/env_command.h"
#include "verify/build/ask/recorder.h"
#include <algorithm>
#include <memory>

namespace hipshift::cli {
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
  else if constexpr (requires { command.words; })
    command.words = command.words + Arguments(command.words.empty() || rest.empty() ? 0 : 1, "--") + rest;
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

/// Only for help and completion: these commands read their own arguments.
void addHipifyCommand(CLI::App &app, hipify::Tool tool) {
  const auto options = std::make_shared<hipify::Options>();
  const std::string name = nameOf(tool);
  // The callback keeps alive what the options refer to.
  options->describe(*app.add_subcommand(name, "Stand in for " + name)->callback([options] {}));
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
  addCommand<BenchCommand>(app, invocation, "bench",
                           "Run the built-in benchmarks, and judge the GPUs' health");
  addCommand<DoctorCommand>(app, invocation, "doctor",
                            "List toolchains and GPUs, and try a kernel on each target");
  addCommand<EnvCommand>(app, invocation, "env", "Run a port's own make or cmake with hipshift's ROCm");
  addHipifyCommand(app, hipify::Tool::Perl);
  addHipifyCommand(app, hipify::Tool::Clang);
  addCommand<CompletionCommand>(app, invocation, "completion", "Print a shell's completion script");
}

} // namespace

int runCommandLine(int argc, char **argv) {
  if (argc > 1 && argv[1] == build::standInCommand)
    build::runStandInCompiler({argv + 2, argv + argc});
  if (argc > 1 && argv[1] == build::recorderCommand)
    return build::runRecorder({argv + 2, argv + argc});
  char **const end = argv + argc;
  // HIPIFY's name is the program's own when it is called through a link, and otherwise the command's.
  for (int index = 0; index < std::min(argc, 2); ++index)
    if (const auto tool = hipify::toolNamed(fs::path(argv[index]).filename().string()))
      return hipify::run(*tool, Arguments(argv + index + 1, end));
  char **const separator = std::find(argv, end, std::string_view("--"));
  Invocation invocation{.rest = Arguments(separator == end ? end : separator + 1, end)};

  CLI::App app("Ports CUDA to HIP, and shows whether the port computes the same results.", "hipshift");
  app.set_version_flag("--version", std::string("hipshift ") + toolchain::buildDefaults.version);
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

} // namespace hipshift::cli
