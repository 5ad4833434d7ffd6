#include "tools/hipshift/execution_options.h"

#include "lib/buildfile/read/words.h"
#include "lib/emulator/protocol/protocol.h"
#include "lib/support/text.h"
#include "tools/hipshift/numbers.h"
#include "verify/build/targets/target.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {
namespace {

/// Takes each value whole. CLI11's own lists would read "[0-9]" as a list in brackets.
CLI::Option *addList(CLI::App &app, const std::string &name, std::vector<std::string> &values,
                     const std::string &help) {
  const auto add = [&values](const std::string &value) { values.push_back(value); };
  return app.add_option_function<std::string>(name, add, help)->trigger_on_parse();
}

Arguments wordsOf(const std::string &command, std::string_view option) {
  Arguments words;
  for (const buildfile::Word &word : buildfile::shellWords({command, 0}))
    words.push_back(buildfile::unquoted(word.text));
  if (words.empty())
    throw badInput("{} needs a command", option);
  return words;
}

void addBuildOptions(CLI::App &app, build::BuildOptions &build) {
  addBuildChoice(app, build);
  app.add_option("--program", build.program, "Which executable to build and run, if the build makes several")
      ->group("Building");
  app.add_option_function<std::string>(
         "--command", [&build](const std::string &command) { build.command = wordsOf(command, "--command"); },
         "Run this in place of a program, such as a Python test that imports what the build makes")
      ->type_name("COMMAND")
      ->excludes("--program")
      ->group("Building");
  const auto keepLink = [&build](const std::string &link) {
    const fs::path named = fs::path(link).lexically_normal();
    build.links.kept.insert(named.has_filename() ? named : named.parent_path());
  };
  app.add_option_function<std::string>(
         "--keep-link", keepLink,
         "Let this link of SRC lead to the real data, which is then not copied and can be changed")
      ->trigger_on_parse()
      ->type_name("PATH");
}

void addTraceOptions(CLI::App &app, record::TraceOptions &trace) {
  const std::string group = "Buffers and output files";
  CLI::Option *off = app.add_flag_callback(
                            "--no-trace", [&trace] { trace.runs = 0; }, "Record neither buffers nor files")
                         ->group(group);
  app.add_option("--trace-runs", trace.runs, "How many runs record them, after the timed ones")
      ->check(CLI::Range(1, 10))
      ->capture_default_str()
      ->excludes(off)
      ->group(group);
  app.add_flag("--every-launch", trace.everyLaunch, "Record buffers after every launch too")
      ->excludes(off)
      ->group(group);
  app.add_option("--trace-limit", trace.bytesAllowed, "The size of a trace at which recording stops")
      ->transform(CLI::AsSizeValue(false))
      ->default_str("8GiB")
      ->group(group);
}

void addEmulationOptions(CLI::App &app, pipeline::ExecutionOptions &execution) {
  const std::string group = "Emulator";
  record::EmulationOptions &emulation = execution.emulation;
  const auto setDevices = [&execution](int count) {
    execution.emulation.devices = count;
    execution.choseDevices = true;
  };
  app.add_option_function<int>("--devices", setDevices, "How many GPUs to emulate")
      ->check(CLI::Range(1, emulator::protocol::mostDevices))
      ->group(group);
  app.add_flag("!--no-memory-checks", emulation.memoryChecks, "Run faster, without bounds checks")
      ->group(group);
  app.add_flag("!--no-race-checks", emulation.raceChecks, "Do not look for races and uninitialised reads")
      ->group(group);
  app.add_option("--schedules", emulation.schedules,
                 "How many more runs look for races, in other orders of blocks and warps")
      ->check(CLI::Range(0, 1000))
      ->group(group);
  app.add_flag("--zeroed-memory", emulation.zeroedMemory,
               "Give fresh allocations zeros, as NVIDIA's often hold")
      ->group(group);
  app.add_flag("--lockstep", emulation.lockstep, "Keep a wavefront in step at every access to shared memory")
      ->group(group);
}

Arguments parseLauncher(const std::string &command) {
  Arguments words = wordsOf(command, "--launcher");
  // The program runs in another folder.
  if (contains(words.front(), "/"))
    words.front() = fs::absolute(words.front()).lexically_normal();
  return words;
}

void addRules(CLI::App &app, const std::string &name, std::vector<compare::ToleranceRule> &rules,
              const std::string &help) {
  const auto add = [&rules](const std::string &text) { rules.push_back(compare::parseToleranceRule(text)); };
  app.add_option_function<std::string>(name, add, help)->trigger_on_parse()->type_name("PATTERN:SETTINGS");
}

} // namespace

void addBuildChoice(CLI::App &app, build::BuildOptions &build) {
  app.add_option_function<std::string>(
         "--build", [&build](const std::string &name) { build.kind = build::parseBuildKind(name); },
         "The project's own build, which runs in a copy: auto, cmake, make or python; or plain for none")
      ->group("Building");
  addList(app, "--build-arg", build.arguments, "An argument for make, cmake or setup.py, such as GPU=1")
      ->group("Building");
}

void addExecutionOptions(CLI::App &app, pipeline::ExecutionOptions &execution) {
  app.add_option("--repeat", execution.repeats, "How often to run the program")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--warm-up", execution.warmUps, "How many runs to make first and not record")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  app.add_flag("--kernel-times", execution.kernelTimes, "Time each kernel too, in runs of their own");
  app.add_option("--timeout", execution.secondsAllowed, "Seconds allowed for each run")
      ->check(numberBetween(0.001, 1e7))
      ->capture_default_str();
  app.add_option_function<std::string>(
         "--launcher",
         [&execution](const std::string &command) { execution.launcher = parseLauncher(command); },
         "Start the program through this, such as numactl or a simulator")
      ->type_name("COMMAND");
  addBuildOptions(app, execution.build);
  addTraceOptions(app, execution.trace);
  addEmulationOptions(app, execution);
  app.footer("The program's arguments follow --.");
}

void addCompareOptions(CLI::App &app, compare::CompareOptions &options) {
  app.add_option("--rtol", options.relative,
                 "Relative tolerance for numbers that are not integers; by default it suits their type")
      ->check(numberBetween(0.0, 1.0));
  app.add_option("--atol", options.absolute, "Absolute tolerance for them")->check(numberBetween(0.0, 1e300));
  app.add_option("--expect-status", options.expectedStatus, "The exit status of a run that has done its work")
      ->check(CLI::Range(0, 255));
  addList(app, "--ignore", options.ignoredLines, "Leave out the lines that match this regular expression");
  addList(app, "--result", options.resultLines, "Compare every field of the lines that match, also times");
  addRules(app, "--line", options.lines, "Tolerances for the lines that match, as in 'residual:atol=1e-6'");
  addRules(app, "--buffer", options.buffers,
           "For buffers, by name or #number: rtol=X, atol=X, ulps=N, type=T, any-order, signed-zero, ignore");
  addRules(app, "--file", options.files, "The same for output files, as in '*.bin:type=float'");
}

void addTargetList(CLI::App &app, std::vector<std::string> &targets, const std::string &help) {
  app.add_option("--on", targets, help + ": " + join(build::targetNames(), ", "))
      ->delimiter(',')
      ->allow_extra_args(false);
}

} // namespace hipshift::cli
