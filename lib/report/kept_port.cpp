#include "lib/report/kept_port.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/project/kept_tree.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::report {
namespace {

constexpr std::size_t findingsListed = 20;

std::string describeNvidiaSide(const port::Port &port, const port::KeptCuda &kept) {
  if (port.checkedChips.empty())
    return "NVIDIA's side was not compared with the original; --check does that.";
  const char *commands = !kept.hasSameCommands ? "the build's commands were not compared, which --build does"
                         : *kept.hasSameCommands ? "the build runs the same commands"
                                                 : "the build's commands DIFFER";
  return fmt::format("On NVIDIA, the device code is unchanged in {} of {}, and {}.",
                     kept.unchangedNvidiaUnits, counted(kept.nvidiaUnits, "unit"), commands);
}

std::string describeAmdSide(const port::Port &port) {
  if (port.checkedChips.empty())
    return "AMD's side was not compiled.";
  return fmt::format("For {}, {} of {} compiled{}.", join(port.checkedChips, ", "), port.compilingUnits,
                     counted(port.checkedUnits, "unit"),
                     !port.built   ? ""
                     : *port.built ? ", and the build succeeded"
                                   : ", and the build failed");
}

std::string buildCommands(const project::Project &project, const port::Port &port) {
  const auto changes = [&](bool (*isOfKind)(const fs::path &)) {
    return std::ranges::any_of(port.buildFiles, [&](const auto &file) { return isOfKind(file.first); });
  };
  const Arguments chosen = project.build ? project.build->arguments : Arguments();
  const bool ranCMake = project.build && project.build->cmakeFiles;
  std::string commands;
  if (port.buildFiles.contains("hipshift/python_build.py"))
    commands += project.extensionScripts.empty()
                    ? "    USE_HIP=1 pip install .\n"
                    : "    As for NVIDIA, in a Python whose PyTorch is built for ROCm.\n";
  if (changes(buildfile::isCMakeFile) && (ranCMake || !project.build))
    commands += fmt::format("    {} && cmake --build build\n",
                            shellCommand(Arguments{"cmake", "-B", "build", "-DUSE_HIP=ON"} + chosen));
  if (changes(buildfile::isMakeFile) && !ranCMake)
    commands += fmt::format("    {}\n", shellCommand(Arguments{"make", "USE_HIP=1"} + chosen));
  return commands.empty() ? fmt::format("    hipcc {} ...\n", shellCommand(project::amdSideFlags({})))
                          : commands;
}

std::string describeWhatIsLeft(const project::Project &project, const port::Port &port) {
  std::vector<std::string> lines;
  for (const rules::Severity severity : {rules::Severity::Error, rules::Severity::Warning})
    for (const rules::Finding &finding : port.findings)
      if (finding.severity == severity)
        lines.push_back(fmt::format(
            "    {}:{}: {}: {}\n", printable(finding.file.lexically_relative(project.root).string()),
            finding.position.line, rules::nameOf(severity), printable(finding.message)));
  if (const std::size_t count = lines.size(); count > findingsListed) {
    lines.resize(findingsListed);
    lines.push_back(fmt::format("    and {} more\n", count - findingsListed));
  }
  return lines.empty() ? "hipshift reports no error or warning.\n" : join(lines, "");
}

} // namespace

std::string describeKeptPort(const port::Port &port) {
  if (!port.kept)
    return {};
  const port::KeptCuda &kept = *port.kept;
  return fmt::format(
      "Kept CUDA's names, with {} for AMD. The port adds or changes {} in sources of {}, or {:.1f}%.\n{}\n",
      counted(kept.names, "macro"), counted(kept.linesChanged, "line"), kept.lines,
      100.0 * static_cast<double>(kept.linesChanged) /
          static_cast<double>(std::max<std::size_t>(kept.lines, 1)),
      describeNvidiaSide(port, kept));
}

std::string formatPullRequest(const project::Project &project, const port::Port &port) {
  return fmt::format("# {}\n\nThe sources keep CUDA's names. The folder `hipshift/` is generated, and maps "
                     "them to HIP; only a build for "
                     "AMD reads it.\n\n## Building\n\nNothing changes for NVIDIA. With ROCm:\n\n{}\n## "
                     "Checked\n\n* {}\n* {}\n"
                     "* Nothing was run. `hipshift verify .` runs both sides and compares their "
                     "results.\n\n## Left to do\n\n{}\n",
                     project.isKept ? "Bring the build for AMD GPUs up to date" : "Add a build for AMD GPUs",
                     buildCommands(project, port), describeAmdSide(port),
                     describeNvidiaSide(port, port.kept.value()), describeWhatIsLeft(project, port));
}

} // namespace hipshift::report
