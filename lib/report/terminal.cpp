#include "lib/report/terminal.h"

#include "lib/report/kept_port.h"
#include "lib/report/work.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <set>
#include <span>

namespace hipshift::report {
namespace {

constexpr std::size_t longestQuotedLine = 200;
constexpr std::size_t tasksShown = 5;

std::string displayPath(const fs::path &file) {
  const fs::path relative = file.lexically_normal().lexically_relative(fs::current_path());
  return printable(relative.empty() || *relative.begin() == ".." ? file.string() : relative.string());
}

std::string describeChecks(const project::Project &project, const port::Port &port) {
  const std::size_t parsed = std::ranges::count(port.files, true, &port::PortedFile::parsed);
  const std::size_t setAside = std::ranges::count(port.files, true, &port::PortedFile::isSetAside);
  const std::size_t edited = std::ranges::count_if(
      port.files, [](const port::PortedFile &file) { return file.isSetAside && !file.edits.empty(); });
  std::string text;
  if (project.build && setAside == 0)
    text = fmt::format("The build compiles {}.\n", counted(project.units().size(), "unit"));
  else if (project.build)
    text = fmt::format("The build compiles {}. Of the other files, hipshift renames {} by spelling alone, "
                       "and leaves {} unchanged.\n",
                       counted(project.units().size(), "unit"), counted(edited, "source"), setAside - edited);
  else if (setAside > 0)
    text = fmt::format("Left unchanged: {} with no CUDA that did not parse or were not included.\n",
                       counted(setAside, "source"));
  text += fmt::format("Parsed {} of {}", parsed, port.files.size() - setAside);
  text +=
      parsed + setAside < port.files.size() ? "; in the rest, names are changed by spelling alone. " : ". ";
  if (port.checkedChips.empty())
    return text + "Not compiled; --check compiles the port for AMD.\n";
  text += fmt::format("{} of {} {} for {}", port.compilingUnits, counted(port.checkedUnits, "unit"),
                      port.compilingUnits == 1 ? "compiles" : "compile", join(port.checkedChips, ", "));
  if (port.built)
    text += *port.built ? ", and the port's own build succeeds" : ", and the port's own build fails";
  return text + ".\n";
}

std::string describeKernels(const port::Port &port) {
  if (port.kernels.empty())
    return {};
  constexpr std::string_view row = "  {:<28.28} {:<14} {:>9} {:>9} {:>13} {:>10}\n";
  std::string text = "Kernels' machine code, as NVIDIA / AMD:\n" +
                     fmt::format(row, "Kernel", "Chips", "Registers", "Spilled", "Shared bytes", "Occupancy");
  const std::size_t shown = std::min(port.kernels.size(), port::kernelsInSummary);
  for (const port::KernelFigures &kernel : std::span(port.kernels).first(shown)) {
    const auto both = [&](auto figure) {
      return fmt::format("{}/{}", kernel.nvidia ? fmt::to_string(std::invoke(figure, *kernel.nvidia)) : "-",
                         std::invoke(figure, kernel.amd));
    };
    text += fmt::format(row, printable(kernel.name()), both(&port::KernelCost::chip),
                        both(&port::KernelCost::registers), both(&port::KernelCost::spilledRegisters),
                        both(&port::KernelCost::sharedBytes), both([](const port::KernelCost &cost) {
                          return cost.occupancy ? fmt::format("{}%", *cost.occupancy) : "-";
                        }));
  }
  if (shown < port.kernels.size())
    text += fmt::format("  and {} more; --report DIR lists them all\n", port.kernels.size() - shown);
  return text;
}

std::string describeTotal(const Coverage &coverage) {
  const Tally &total = coverage.total;
  if (total.total() == 0 && coverage.unparsedUnits == 0)
    return "Coverage: no use of CUDA was found.\n";
  std::string text = fmt::format("Coverage: {:.1f}% of {} of CUDA: {} converted, {} the same in HIP, {} left",
                                 coverage.percent(), counted(total.total(), "use"), total.converted,
                                 total.sameInHip, total.left);
  if (total.unchecked > 0)
    text += fmt::format(", {} unchecked", total.unchecked);
  if (coverage.unparsedUnits > 0)
    text += fmt::format("; {} of {} with CUDA did not parse", coverage.unparsedUnits,
                        counted(coverage.cudaUnits, "unit"));
  if (const std::size_t skipped = coverage.project.skipped.size(); skipped > 0)
    text += fmt::format("; {} may hold more", counted(skipped, "skipped file"));
  return text + ".\n";
}

std::string describeLibraries(const Coverage &coverage) {
  if (coverage.libraries.empty())
    return {};
  constexpr std::string_view row = "  {:<20} {:>7} {:>9} {:>7} {:>7} {:>9} {:>8}\n";
  std::string text =
      fmt::format(row, "Library", "Uses", "Converted", "Same", "Left", "Unchecked", "Coverage");
  for (const auto &[library, tally] : coverage.libraries)
    text += fmt::format(row, printable(library), tally.total(), tally.converted, tally.sameInHip, tally.left,
                        tally.unchecked, fmt::format("{:.1f}%", tally.percent()));
  return text;
}

std::string describeWork(const Coverage &coverage) {
  const std::vector<Task> tasks = remainingWork(coverage);
  std::string text = tasks.empty() ? "" : "Remaining work, with its effort in points:\n";
  for (const Task &task : std::span(tasks).first(std::min(tasks.size(), tasksShown))) {
    const rules::Finding &first = *coverage.findings[task.findings.front()].finding;
    text += fmt::format("  {:>6.1f}  {} [{}], {}{} in {}\n", task.effort, printable(first.message), first.id,
                        counted(task.findings.size(), "place"),
                        task.furtherUses.empty() ? "" : " and " + counted(task.furtherUses.size(), "use"),
                        counted(task.files, "file"));
  }
  if (tasks.size() > tasksShown)
    text += fmt::format("  and {} more; --report DIR lists them all\n", tasks.size() - tasksShown);
  return text;
}

} // namespace

std::string formatFindings(const std::vector<rules::Finding> &findings) {
  std::string text;
  std::set<std::string> explained;
  for (const rules::Finding &finding : findings) {
    text += fmt::format("{}:{}:{}: {}: {} [{}]\n", displayPath(finding.file), finding.position.line,
                        finding.position.column, rules::nameOf(finding.severity), printable(finding.message),
                        finding.id);
    if (!finding.sourceLine.empty() && finding.sourceLine.size() <= longestQuotedLine)
      text += fmt::format("{:>6} | {}\n{:>6} | {:>{}}\n", finding.position.line,
                          printable(finding.sourceLine), "", "^", finding.position.column);
    const rules::FindingKind &kind = rules::findingKinds().at(finding.id);
    const bool isFirstOfKind = explained.insert(finding.id).second;
    if (isFirstOfKind)
      text += fmt::format("  why: {}\n", kind.reason);
    if (isFirstOfKind || !finding.advice.empty())
      text += fmt::format("  fix: {}\n", mendOf(finding));
  }
  return text;
}

std::string formatSummary(const Coverage &coverage, std::string_view verb) {
  const port::Port &port = coverage.port;
  std::size_t edits = 0;
  std::size_t changed = 0;
  for (const port::PortedFile &file : port.files) {
    edits += file.edits.size();
    changed += file.edits.empty() ? 0 : 1;
  }
  const std::size_t errors = port.count(rules::Severity::Error);
  return fmt::format("{} {}: {} in {}, with {} and {}.\n", verb, counted(port.files.size(), "source"),
                     counted(edits, "edit"), counted(changed, "file"),
                     counted(port.buildFiles.size(), "build file"),
                     counted(port.supportHeaders.size(), "support header")) +
         describeChecks(coverage.project, port) + describeKeptPort(port) + describeTotal(coverage) +
         describeLibraries(coverage) + describeKernels(port) + describeWork(coverage) +
         fmt::format("{}, {}: {}\n", counted(errors, "error"),
                     counted(port.count(rules::Severity::Warning), "warning"),
                     errors == 0 ? "no source needs a hand edit." : "the errors need a hand edit.");
}

} // namespace hipshift::report
