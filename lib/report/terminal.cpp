#include "lib/report/terminal.h"

#include "base/text.h"

#include <fmt/format.h>

#include <set>

namespace hipshift {
namespace {

constexpr std::size_t longestQuotedLine = 200;

std::string displayPath(const fs::path &file) {
  const fs::path relative = file.lexically_normal().lexically_relative(fs::current_path());
  return printable(relative.empty() || *relative.begin() == ".." ? file.string() : relative.string());
}

} // namespace

std::string formatFindings(const std::vector<Finding> &findings) {
  std::string text;
  std::set<std::string> explained;
  for (const Finding &finding : findings) {
    text += fmt::format("{}:{}:{}: {}: {} [{}]\n", displayPath(finding.file), finding.position.line,
                        finding.position.column, nameOf(finding.severity), printable(finding.message),
                        finding.id);
    if (!finding.sourceLine.empty() && finding.sourceLine.size() <= longestQuotedLine)
      text += fmt::format("{:>6} | {}\n{:>6} | {:>{}}\n", finding.position.line,
                          printable(finding.sourceLine), "", "^", finding.position.column);
    const FindingKind &kind = findingKinds().at(finding.id);
    const bool isFirstOfKind = explained.insert(finding.id).second;
    if (isFirstOfKind)
      text += fmt::format("  why: {}\n", kind.reason);
    if (isFirstOfKind || !finding.advice.empty())
      text += fmt::format("  mend: {}\n", finding.advice.empty() ? kind.mend : finding.advice);
  }
  return text;
}

std::string formatSummary(const Project &project, const Port &port) {
  std::size_t edits = 0;
  std::size_t changed = 0;
  std::size_t parsed = 0;
  for (const PortedFile &file : port.files) {
    edits += file.edits.size();
    changed += file.edits.empty() ? 0 : 1;
    parsed += file.parsed ? 1 : 0;
  }
  std::string text = fmt::format("Ported {}: {} in {}; {} copied, {} added.\n",
                                 counted(port.files.size(), "source"), counted(edits, "edit"),
                                 counted(changed, "file"), counted(project.otherFiles.size(), "other file"),
                                 counted(port.supportHeaders.size(), "support header"));
  text += fmt::format("Parsed {} of {}", parsed, port.files.size());
  text += parsed < port.files.size() ? "; the rest are ported from their tokens alone. " : ". ";
  if (port.checkedChips.empty())
    text += "Not compiled; --check compiles the port for AMD.\n";
  else
    text += fmt::format("Ran the compiler on {} for {}.\n", counted(project.units().size(), "unit"),
                        join(port.checkedChips, ", "));
  const std::size_t errors = port.count(Severity::Error);
  return text +
         fmt::format("{}, {}: {}\n", counted(errors, "error"),
                     counted(port.count(Severity::Warning), "warning"),
                     errors == 0 ? "no source needs a hand edit." : "a person must act on the errors.");
}

} // namespace hipshift
