#pragma once

#include "lib/port/kernel_figures.h"
#include "lib/port/reference.h"
#include "lib/project/project.h"
#include "lib/rules/finding.h"
#include "lib/source/edits.h"

#include <algorithm>

namespace hipshift::port {

struct PortedFile {
  std::string text;
  /// The edits that were applied, in the order of the original's text.
  std::vector<source::Edit> edits{};
  std::vector<Reference> references{};
  bool parsed = false;
  /// The chosen build does not compile it; or, if no build was asked, it has no CUDA and did not parse.
  bool isSetAside = false;
  /// Whether every unit that reaches the file compiled; nothing if none was tried.
  std::optional<bool> compiled{};
  /// The includes and other directives that one of the edits adds to its top.
  std::string heading{};
};

/// What is particular to a port that keeps CUDA's names.
struct KeptCuda {
  /// How many of them are macros on AMD.
  std::size_t names = 0;
  /// Of the sources: the lines that they have for NVIDIA, and those that the port adds or changes.
  std::size_t lines = 0;
  std::size_t linesChanged = 0;
  /// With --check: how many units nvcc compiles, and how many of them give the same device code as before.
  std::size_t nvidiaUnits = 0;
  std::size_t unchangedNvidiaUnits = 0;
  /// Whether the build runs the same commands with the switch off; nothing if it was not asked.
  std::optional<bool> hasSameCommands{};
};

/// A project's port, not yet written anywhere.
struct Port {
  /// In the order of the project's sources.
  std::vector<PortedFile> files;
  /// The support headers that the files need, by their path in the port.
  std::map<fs::path, std::string> supportHeaders;
  /// The new text of the build files that change, and of those that are added, by their path in the port.
  std::map<fs::path, std::string> buildFiles;
  /// What each of `buildFiles` that replaces a file held before.
  std::map<fs::path, std::string> originalBuildFiles;
  std::vector<rules::Finding> findings;
  bool usedParser = false;
  /// The project's own macro for HIP, if the port turns one on.
  std::string ownSwitch;
  /// The compute capability that it declares.
  int level = project::defaultLevel;
  /// The chips that the port was compiled for.
  std::vector<std::string> checkedChips;
  /// How many units the check tried, and how many of them compile for all those chips.
  std::size_t checkedUnits = 0;
  std::size_t compilingUnits = 0;
  /// Whether the port's own build succeeded; nothing if it was not run.
  std::optional<bool> built{};
  std::optional<KeptCuda> kept{};
  /// By a kernel's name without its scope and template arguments: its largest block, or 0 if one is not
  /// known.
  std::map<std::string, unsigned> largestBlocks;
  /// Of the project's own kernels, for each checked chip; the most worrying first.
  std::vector<KernelFigures> kernels;

  [[nodiscard]] std::size_t count(rules::Severity severity) const {
    return std::ranges::count(findings, severity, &rules::Finding::severity);
  }
};

} // namespace hipshift::port
