#include "cli/doctor_command.h"

#include "base/text.h"
#include "cli/steps.h"
#include "lib/port/writer.h"
#include "toolchain/cuda.h"
#include "toolchain/llvm.h"
#include "toolchain/rocm.h"
#include "verify/runner/devices.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <functional>

namespace hipshift {
namespace {

void showToolchain(std::string_view name, const std::function<std::string()> &describe) {
  try {
    fmt::print("  {:<16}{}\n", name, describe());
  } catch (const Error &error) {
    fmt::print("  {:<16}missing: {}\n", name, error.what());
  }
}

void showToolchains() {
  fmt::print("Toolchains\n");
  showToolchain("Clang", [] { return findClang().string(); });
  showToolchain("CUDA", [] {
    const CudaToolkit cuda = CudaToolkit::find();
    return cuda.description() + " in " + cuda.root.string();
  });
  showToolchain("ROCm", [] {
    const Rocm rocm = Rocm::find();
    return rocm.description() + " in " + rocm.root.string();
  });
  showToolchain("HIP for NVIDIA", [] { return findHipNvidiaHeaders().string(); });
}

void showDevices(const DeviceSurvey &survey) {
  fmt::print("  {}\n", survey.devices.empty() ? survey.problem : "driver: " + survey.driver);
  for (std::size_t index = 0; index < survey.devices.size(); ++index) {
    const Device &device = survey.devices[index];
    fmt::print("  GPU {}: {}, {}, {} compute units, {} lanes, {} MiB, PCI {}\n", index, device.name,
               device.architecture, device.computeUnits, device.warpWidth, device.memoryBytes >> 20,
               device.pciAddress);
  }
}

/// Says how the squaring sample fared, which checks its own results.
Status tryTarget(const Project &sample, const Target &target) {
  const Record record = buildAndRun(sample, target, 1, {.arguments = {}, .repeats = 1, .secondsAllowed = 60});
  const auto say = [&](const std::string &outcome, Status status) {
    fmt::print("  {:<16}{}\n", target.name(), outcome);
    std::fflush(stdout);
    return status;
  };
  if (!record.notRun.empty())
    return say((record.job.compiler.empty() ? "not built: " : "built, not run: ") + record.notRun,
               Status::Inconclusive);
  const ProcessResult &run = record.runs.front();
  if (!run.succeeded())
    return say(fmt::format("FAILED: the kernel's program {}: {}", run.describeEnding(),
                           printable(trim(run.out + run.err))),
               Status::NeedsAttention);
  return say("works: a kernel squared its numbers on " + record.devices.front().name, Status::Success);
}

} // namespace

void DoctorCommand::describe(CLI::App &app) { addTargetList(app, targets, "Targets to try"); }

Status DoctorCommand::execute() const {
  std::vector<std::unique_ptr<Target>> chosen;
  for (const std::string &name : targets.empty() ? targetNames() : targets)
    chosen.push_back(makeTarget(name));
  showToolchains();
  fmt::print("GPUs\n");
  showDevices(surveyNvidia());
  showDevices(surveyAmd());
  fmt::print("Targets\n");
  std::fflush(stdout);

  const Project original =
      scanSources({.source = installedPath("share/hipshift/samples/square"), .compilerFlags = {}});
  const TemporaryFolder folder;
  // From tokens alone, so that the HIP targets can be tried on a machine without CUDA.
  Destination(original, folder.path() / "square")
      .write(portProject(original, builtInRules(), {.parse = false}), false);
  const Project ported = scanSources({.source = folder.path() / "square", .compilerFlags = {}});

  bool anyWorks = false;
  bool anyFails = false;
  for (const std::unique_ptr<Target> &target : chosen) {
    const Status status = tryTarget(target->dialect() == Dialect::Cuda ? original : ported, *target);
    anyWorks = anyWorks || status == Status::Success;
    anyFails = anyFails || status == Status::NeedsAttention;
  }
  if (anyFails)
    return Status::NeedsAttention;
  return anyWorks ? Status::Success : Status::Inconclusive;
}

} // namespace hipshift
