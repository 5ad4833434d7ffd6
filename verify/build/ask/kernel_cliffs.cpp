#include "verify/build/ask/kernel_cliffs.h"

#include "lib/cache/cached_compiler.h"
#include "lib/emulator/protocol/occupancy.h"
#include "lib/project/listing.h"
#include "lib/support/error.h"
#include "lib/support/parallel.h"
#include "lib/support/text.h"
#include "lib/types/plain_name.h"
#include "lib/types/signatures.h"
#include "verify/build/ask/nvcc_command.h"

#include <fmt/format.h>

#include <regex>

namespace hipshift::build {
namespace {

using port::KernelCost;
using port::KernelFigures;
using rules::Finding;

/// Where the launches do not say.
constexpr unsigned usualBlockThreads = 256;

std::optional<unsigned> occupancyOf(const KernelCost &cost, const KernelFigures &kernel) {
  const emulator::Chip *chip = emulator::findChip(cost.chip);
  if (chip == nullptr)
    return std::nullopt;
  const unsigned threads = kernel.blockThreads.value_or(usualBlockThreads);
  return 100 * threads * emulator::residentBlocks(*chip, threads, cost.registers, cost.sharedBytes) /
         chip->mostThreadsPerMultiprocessor;
}

/// By name, what ptxas says of each kernel of the original; nothing for a name that several have.
std::map<std::string, std::optional<KernelCost>> askPtxas(const project::Project &project, std::size_t unit,
                                                          int level) {
  const TemporaryFolder scratch;
  ProcessResult nvcc;
  try {
    nvcc = cache::compileOnce({.arguments = deviceCodeCommand(project, unit, level, "-cubin") +
                                            Arguments{"-Xptxas=-v", "-o", scratch.path() / "unit.cubin"}},
                              project::listingOf(project));
  } catch (const Error &) {
    // AMD's figures stand without a CUDA toolkit.
    return {};
  }
  static const std::regex figure(R"((\d+) (registers|bytes spill stores|bytes smem))");
  std::map<std::string, std::optional<KernelCost>> costs;
  std::string name;
  KernelCost cost;
  for (const std::string_view line : splitLines(nvcc.err)) {
    if (contains(line, "Compiling entry function '")) {
      name = types::kernelName(types::demangled(split(line, '\'')[1]));
      cost = {.chip = fmt::format("sm_{}", level)};
    }
    for (std::cregex_iterator found(line.begin(), line.end(), figure), end; found != end; ++found) {
      const auto value = static_cast<unsigned>(std::stoul(found->str(1)));
      if (found->str(2) == "registers")
        cost.registers = value;
      else if (found->str(2) == "bytes smem")
        cost.sharedBytes = value;
      else
        cost.spilledRegisters = value / 4;
    }
    if (contains(line, " Used "))
      if (const auto [known, isNew] = costs.emplace(name, cost); !isNew)
        known->second.reset();
  }
  return costs;
}

void addNvidiasCosts(const project::Project &project, port::Port &port, bool comparesAll, unsigned jobs) {
  std::set<std::size_t> wanted;
  for (std::size_t rank = 0; rank < port.kernels.size(); ++rank)
    if (comparesAll || rank < port::kernelsInSummary)
      wanted.insert(port.kernels[rank].unit);
  const std::vector units(wanted.begin(), wanted.end());
  const int level = std::clamp(port.level, 80, 90);
  parallelFor(units.size(), jobs, [&](std::size_t index) {
    auto costs = askPtxas(project, units[index], level);
    for (KernelFigures &kernel : port.kernels)
      if (kernel.unit == units[index])
        if (std::optional<KernelCost> &cost = kernel.nvidia = costs[kernel.name()])
          cost->occupancy = occupancyOf(*cost, kernel);
  });
}

void reportCliffs(const KernelFigures &kernel, const fs::path &file, std::vector<Finding> &findings) {
  const KernelCost &amd = kernel.amd;
  const auto report = [&](const char *id, const std::string &problem) -> Finding & {
    return findings.emplace_back(Finding::of(id, file, kernel.position,
                                             fmt::format("on {}, {} {}", amd.chip, kernel.name(), problem)));
  };
  const emulator::Chip *chip = emulator::findChip(amd.chip);
  const unsigned threads = kernel.blockThreads.value_or(0);
  if (const unsigned idle = (64 - threads % 64) % 64;
      chip != nullptr && chip->waveWidth == 64 && idle >= 32 && threads <= 3 * idle && threads > 1)
    report("half-wavefront",
           fmt::format("has blocks of {} threads, which leave {} of a wavefront's 64 lanes idle", threads,
                       idle));
  if (!kernel.nvidia)
    return;
  const KernelCost &nvidia = *kernel.nvidia;
  if (amd.spilledRegisters > 0 && nvidia.spilledRegisters == 0) {
    Finding &finding =
        report("kernel-spills", fmt::format("spills {}, and on {} none",
                                            counted(amd.spilledRegisters, "register"), nvidia.chip));
    if (const std::optional<unsigned> bound = kernel.boundAgainstSpills())
      finding.advice = fmt::format("No launch that this build compiles has more than {0} threads in a block. "
                                   "If the kernel has no bound "
                                   "yet, `__launch_bounds__({0})` lets the compiler use more registers.",
                                   *bound);
  }
  if (amd.occupancy && nvidia.occupancy && 2 * *amd.occupancy <= *nvidia.occupancy &&
      occupancyOf({.chip = amd.chip}, kernel) > amd.occupancy) {
    const bool isSharedMemory =
        occupancyOf({.chip = amd.chip, .registers = amd.registers}, kernel) > amd.occupancy;
    report("kernel-occupancy",
           fmt::format("reaches {}% occupancy because of its {}, and {}% on {}", *amd.occupancy,
                       isSharedMemory ? fmt::format("{} bytes of shared memory", amd.sharedBytes)
                                      : counted(amd.registers, "register"),
                       *nvidia.occupancy, nvidia.chip));
  }
}

} // namespace

std::vector<Finding> findKernelCliffs(const project::Project &project, const port::Destination &tree,
                                      port::Port &port, bool comparesAll, unsigned jobs) {
  std::set<std::tuple<std::string, std::size_t, std::string>> seen;
  std::erase_if(port.kernels, [&](const KernelFigures &kernel) {
    return !seen.emplace(kernel.symbol, kernel.source, kernel.amd.chip).second;
  });
  // The port has changed the size of some blocks.
  const bool spreadsWarps = std::ranges::count(port.findings, "warps-spread", &Finding::id) > 0;
  for (KernelFigures &kernel : port.kernels) {
    if (const unsigned threads = port.largestBlocks[types::plainName(kernel.name())];
        threads > 0 && !spreadsWarps)
      kernel.blockThreads = threads;
    kernel.amd.occupancy = occupancyOf(kernel.amd, kernel);
  }
  std::ranges::stable_sort(port.kernels, std::greater(), [](const KernelFigures &kernel) {
    return std::tuple(kernel.amd.spilledRegisters, 100 - kernel.amd.occupancy.value_or(100),
                      kernel.amd.registers);
  });
  addNvidiasCosts(project, port, comparesAll, jobs);

  // The instances of a template are one place to change, so the worst speaks for all.
  std::vector<Finding> findings;
  for (const KernelFigures &kernel : port.kernels)
    reportCliffs(kernel, tree.pathOf(kernel.source), findings);
  std::set<std::tuple<std::string, fs::path, unsigned>> reported;
  std::erase_if(findings, [&](const Finding &finding) {
    return !reported.emplace(finding.id, finding.file, finding.position.line).second;
  });
  return findings;
}

} // namespace hipshift::build
