#include "cli/doctor_command.h"

#include "base/text.h"
#include "cli/placement.h"
#include "cli/source_options.h"
#include "lib/port/writer.h"
#include "toolchain/cuda.h"
#include "toolchain/llvm.h"
#include "toolchain/rocm.h"
#include "verify/compare/peaks.h"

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
    const std::optional<double> peak = peakMemoryBandwidth(device);
    fmt::print("  GPU {}: {}, {}, {} compute units, {} lanes, {} MiB, PCI {}{}\n", index, device.name,
               device.architecture, device.computeUnits, device.warpWidth, device.memoryBytes >> 20,
               device.pciAddress, peak ? fmt::format(", memory peak {:.0f} GB/s", *peak / 1e9) : "");
  }
}

/// Says how the squaring sample fared, which checks its own results.
Status tryTarget(const Project &sample, const Placement &placement) {
  const Record record =
      runVersions({{&sample, placement, {.arguments = {}, .secondsAllowed = 60, .trace = {.runs = 0}}}}, 1)
          .front();
  const auto say = [&](const std::string &outcome, Status status) {
    fmt::print("  {:<15} {}\n", placement.name(), outcome);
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

void DoctorCommand::describe(CLI::App &app) {
  addTargetList(app, targets, "Targets to try, as NAME[:CHIP][@MACHINE]");
  app.add_option("--machines", machinesFile, "Take machines from this file");
}

Status DoctorCommand::execute() const {
  const Configuration known = machinesFile.empty() ? Configuration() : readConfiguration(machinesFile);
  std::vector<Placement> chosen;
  for (const std::string &name : targets.empty() ? targetNames() : targets)
    chosen.push_back(parsePlacement(name, known.machines));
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
  for (const Placement &placement : chosen) {
    const Status status =
        tryTarget(placement.target->dialect() == Dialect::Cuda ? original : ported, placement);
    anyWorks = anyWorks || status == Status::Success;
    anyFails = anyFails || status == Status::NeedsAttention;
  }
  if (anyFails)
    return Status::NeedsAttention;
  return anyWorks ? Status::Success : Status::Inconclusive;
}

} // namespace hipshift
