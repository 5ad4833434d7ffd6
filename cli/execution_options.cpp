#include "cli/execution_options.h"

#include "base/text.h"
#include "verify/build/target.h"
#include "verify/emulator/protocol.h"

#include <CLI/CLI.hpp>

namespace hipshift {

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

} // namespace hipshift
