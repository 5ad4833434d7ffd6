#include "cli/command_line.h"

#include "base/text.h"
#include "cli/commands.h"
#include "toolchain/defaults.h"
#include "verify/build/target.h"
#include "verify/emulator/protocol.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

void addSourceOptions(CLI::App &app, SourceOptions &input) {
  app.add_option("SRC", input.source, "A source file or a folder")->required();
  const auto addCompilerFlag = [&](const std::string &prefix, const std::string &name,
                                   const std::string &help) {
    const auto append = [&input, prefix](const std::string &value) {
      input.compilerFlags.push_back(prefix + value);
    };
    app.add_option_function<std::string>(name, append, help)->trigger_on_parse();
  };
  addCompilerFlag("-I", "-I", "Add an include folder");
  addCompilerFlag("-D", "-D", "Define a macro");
  addCompilerFlag("-std=", "--std", "The C++ standard, such as c++20 (default c++17)");
  app.add_option("-j,--jobs", input.jobs, "Files to work on at once")->check(CLI::Range(1, 512));
}

void addExecutionOptions(CLI::App &app, ExecutionOptions &execution) {
  app.add_option("--repeat", execution.repeats, "How often to run the program")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--timeout", execution.secondsAllowed, "Seconds allowed for each run")
      ->check(CLI::Range(0.001, 1e7))
      ->capture_default_str();
  const std::string emulator = "Emulator";
  app.add_option("--devices", execution.emulation.devices, "How many GPUs to emulate")
      ->check(CLI::Range(1, emu::protocol::mostDevices))
      ->group(emulator);
  app.add_flag("!--no-memory-checks", execution.emulation.memoryChecks, "Run faster, without bounds checks")
      ->group(emulator);
  app.add_flag("--lockstep", execution.emulation.lockstep,
               "Keep a wavefront in step at every access to shared memory")
      ->group(emulator);
  app.footer("The program's arguments follow --.");
}

void addCompareOptions(CLI::App &app, CompareOptions &options) {
  app.add_option("--rtol", options.relative, "Relative tolerance for numbers that are not integers")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  app.add_option("--atol", options.absolute, "Absolute tolerance for them")
      ->check(CLI::Range(0.0, 1e300))
      ->capture_default_str();
  app.add_option("--ignore", options.ignoredLines, "Leave out the lines that match this regular expression")
      ->allow_extra_args(false);
  app.add_option("--result", options.resultLines, "Compare every field of the lines that match, also times")
      ->allow_extra_args(false);
}

void addTargetList(CLI::App &app, std::vector<std::string> &targets, const std::string &help) {
  app.add_option("--on", targets, help + ": " + join(targetNames(), ", "))
      ->delimiter(',')
      ->allow_extra_args(false);
}

void describe(CLI::App &app, PortCommand &command) {
  addSourceOptions(app, command.input);
  app.add_option("-o,--output", command.output, "The folder, or for one source the file, to write")
      ->required();
  app.add_flag("--check", command.check, "Compile the port for AMD");
  app.add_option("--arch", command.chips, "The chips for --check (default gfx942)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--no-parse", command.skipParsing, "Port from tokens alone; needs no CUDA headers");
  app.add_option("--warp", command.warp,
                 "cuda keeps warps at 32 lanes; native leaves them, and reports each assumption")
      ->check(CLI::IsMember({"cuda", "native"}));
  app.add_flag("--force", command.overwrite, "Replace output files that were changed by hand");
  app.footer("Further compiler flags follow --.");
}

void describe(CLI::App &app, RunCommand &command) {
  addSourceOptions(app, command.input);
  addExecutionOptions(app, command.execution);
  app.add_option("--on", command.target, "The target, as NAME or NAME:CHIP: " + join(targetNames(), ", "))
      ->required();
  CLI::Option *record = app.add_option("--record", command.record, "Keep the run in this file");
  app.add_option("--bundle", command.bundle, "Only build, into a folder that runs on another machine")
      ->excludes(record);
}

void describe(CLI::App &app, CompareCommand &command) {
  app.add_option("A", command.reference, "The reference's record")->required();
  app.add_option("B", command.candidate, "The other record")->required();
  addCompareOptions(app, command.options);
}

void describe(CLI::App &app, VerifyCommand &command) {
  addSourceOptions(app, command.input);
  addExecutionOptions(app, command.execution);
  addCompareOptions(app, command.options);
  addTargetList(app, command.targets, "Targets, the reference first");
  app.add_option("--hip", command.existingPort, "Verify this port instead of making one");
  app.add_option("--reference", command.reference,
                 "Compare with this record instead of running the original");
  app.add_option("--keep", command.keep, "Keep the port and the records in this folder");
}

void describe(CLI::App &app, DoctorCommand &command) {
  addTargetList(app, command.targets, "Targets to try");
}

/// `takesRest` receives what follows `--`; a command without it takes nothing there.
template <class Command>
void addCommand(CLI::App &app, const char *name, const char *summary, Command &command, Arguments *takesRest,
                const Arguments &rest, int &status) {
  CLI::App &subcommand = *app.add_subcommand(name, summary);
  describe(subcommand, command);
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
