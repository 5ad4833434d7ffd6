#include "tools/hipshift/doctor_command.h"

#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/rocm.h"
#include "tools/hipshift/execution_options.h"
#include "verify/compare/speed/peaks.h"
#include "verify/pipeline/trial.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <functional>
#include <set>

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

  const Trial trial;
  std::set<Verdict> verdicts;
  for (const Placement &placement : chosen) {
    const Trial::Outcome outcome = trial.tryOn(placement);
    fmt::print("  {:<15} {}\n", placement.name(), outcome.text);
    std::fflush(stdout);
    verdicts.insert(outcome.verdict);
  }
  // No machine has every target, so one that works is enough.
  if (verdicts.contains(Verdict::Fail))
    return Status::NeedsAttention;
  return verdicts.contains(Verdict::Pass) ? Status::Success : Status::Inconclusive;
}

} // namespace hipshift
