#include "lib/port/check/kernel_remarks.h"

#include "lib/support/text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <utility>

namespace hipshift::port {
namespace {

constexpr std::string_view remarkMark = "remark: ";

unsigned numberIn(llvm::StringRef text) {
  unsigned number = 0;
  return text.consumeInteger(10, number) ? 0 : number;
}

void note(KernelCost &cost, llvm::StringRef label, unsigned value) {
  // The registers of the matrix instructions come from the same file as the others.
  if (label == "VGPRs" || label == "AGPRs")
    cost.registers += value;
  else if (label == "VGPRs Spill")
    cost.spilledRegisters = value;
  else if (label == "LDS Size [bytes/block]")
    cost.sharedBytes = value;
}

} // namespace

Arguments kernelRemarkOptions() {
  return {"-Rpass-analysis=kernel-resource-usage", "-Rpass=atomic-expand", "-fno-caret-diagnostics"};
}

KernelRemarks KernelRemarks::in(std::string_view diagnostics,
                                const std::map<fs::path, std::size_t> &sources) {
  KernelRemarks remarks;
  std::optional<KernelFigures> open;
  for (const llvm::StringRef line : splitLines(diagnostics)) {
    const auto [place, text] = line.split(remarkMark);
    const auto [label, value] = text.trim().split(": ");
    remarks.atomicLoops += text.starts_with("A compare and swap loop") ? 1 : 0;
    if (label == "Function Name") {
      const auto [fileAndLine, column] = place.rtrim(": ").rsplit(':');
      const auto [file, number] = fileAndLine.rsplit(':');
      const auto source = sources.find(fs::path(file.str()).lexically_normal());
      open.reset();
      if (source != sources.end())
        open = KernelFigures{.symbol = value.split(' ').first.str(),
                             .source = source->second,
                             .position = {numberIn(number), std::max(numberIn(column), 1U)},
                             .amd = {}};
    } else if (open) {
      note(open->amd, label, numberIn(value));
      // It comes last, and only for a kernel.
      if (label.starts_with("LDS Size"))
        remarks.kernels.push_back(*open);
    }
  }
  return remarks;
}

void KernelRemarks::addTo(Port &port, std::size_t unit, const fs::path &file, const std::string &chip,
                          std::vector<rules::Finding> &findings) const {
  for (KernelFigures kernel : kernels) {
    kernel.unit = unit;
    kernel.amd.chip = chip;
    port.kernels.push_back(std::move(kernel));
  }
  if (atomicLoops > 0)
    findings.push_back(
        rules::Finding::of("atomic-loop", file, {},
                           fmt::format("on {}, the compiler makes a compare-and-swap loop of {} in this unit",
                                       chip, counted(atomicLoops, "atomic operation"))));
}

std::string withoutRemarks(std::string_view diagnostics) {
  std::string kept;
  std::string inclusions;
  for (const std::string_view line : splitLines(diagnostics))
    if (line.starts_with("In file included from "))
      inclusions.append(line) += '\n';
    else if (contains(line, remarkMark) && contains(line, "[-Rpass"))
      inclusions.clear();
    else
      kept.append(std::exchange(inclusions, {})).append(line) += '\n';
  return kept;
}

} // namespace hipshift::port
