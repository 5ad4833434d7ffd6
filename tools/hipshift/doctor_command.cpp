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

namespace hipshift::cli {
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
  showToolchain("Clang", [] { return toolchain::findClang().string(); });
  showToolchain("CUDA", [] {
    const toolchain::CudaToolkit cuda = toolchain::CudaToolkit::find();
    return cuda.description() + " in " + cuda.root.string();
  });
  showToolchain("ROCm", [] {
    const toolchain::Rocm rocm = toolchain::Rocm::find();
    return rocm.description() + " in " + rocm.root.string();
  });
  showToolchain("HIP for NVIDIA", [] { return toolchain::findHipNvidiaHeaders().string(); });
}

void showDevices(const run::DeviceSurvey &survey) {
  fmt::print("  {}\n", survey.devices.empty() ? survey.problem : "driver: " + survey.driver);
  for (std::size_t index = 0; index < survey.devices.size(); ++index) {
    const record::Device &device = survey.devices[index];
    const std::optional<double> peak = compare::peakMemoryBandwidth(device);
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
  const pipeline::Configuration known =
      machinesFile.empty() ? pipeline::Configuration() : pipeline::readConfiguration(machinesFile);
  std::vector<pipeline::Placement> chosen;
  for (const std::string &name : targets.empty() ? build::targetNames() : targets)
    chosen.push_back(pipeline::parsePlacement(name, known.machines));
  showToolchains();
  fmt::print("GPUs\n");
  showDevices(run::surveyNvidia());
  showDevices(run::surveyAmd());
  fmt::print("Targets\n");
  std::fflush(stdout);

  const pipeline::Trial trial;
  std::set<compare::Verdict> verdicts;
  for (const pipeline::Placement &placement : chosen) {
    const pipeline::Trial::Outcome outcome = trial.tryOn(placement);
    fmt::print("  {:<15} {}\n", placement.name(), outcome.text);
    std::fflush(stdout);
    verdicts.insert(outcome.verdict);
  }
  // No machine has every target, so one that works is enough.
  if (verdicts.contains(compare::Verdict::Fail))
    return Status::NeedsAttention;
  return verdicts.contains(compare::Verdict::Pass) ? Status::Success : Status::Inconclusive;
}

} // namespace hipshift::cli
