#include "lib/port/positions.h"
#include "lib/report/report_files.h"
#include "lib/report/work.h"
#include "lib/toolchain/defaults.h"

#include <nlohmann/json.hpp>

namespace hipshift::report {
namespace {

using rules::Severity;

using nlohmann::json;

constexpr int coverageFormat = 1;

json describe(const Tally &tally) {
  return {{"total", tally.total()}, {"converted", tally.converted}, {"same_in_hip", tally.sameInHip},
          {"left", tally.left},     {"unchecked", tally.unchecked}, {"percent", tally.percent()}};
}

json describe(Check check) { return check == Check::NotTried ? json() : json(check == Check::Passed); }

std::string_view nameOf(FileKind kind) {
  if (kind == FileKind::Source)
    return "source";
  return kind == FileKind::Build ? "build" : "skipped";
}

json describeTallies(const auto &tallies, const char *key) {
  json list = json::array();
  for (const auto &[name, tally] : tallies)
    list.push_back({{key, name}, {"coverage", describe(tally)}});
  return list;
}

json describeFiles(const Coverage &coverage) {
  std::map<std::string_view, std::map<Severity, std::size_t>> counts;
  for (const PlacedFinding &placed : coverage.findings)
    ++counts[placed.path][placed.finding->severity];
  json list = json::array();
  for (const auto &[path, file] : coverage.files)
    list.push_back({{"path", path},
                    {"kind", nameOf(file.kind)},
                    {"coverage", describe(file.tally)},
                    {"edits", file.edits.size()},
                    {"errors", counts[path][Severity::Error]},
                    {"warnings", counts[path][Severity::Warning]},
                    {"parsed", describe(file.parsed)},
                    {"compiled", describe(file.compiled)},
                    {"set_aside", file.isSetAside}});
  return list;
}

json describeNames(const Coverage &coverage) {
  json list = json::array();
  for (const auto &[key, uses] : coverage.names())
    list.push_back({{"library", key.first},
                    {"name", key.second},
                    {"becomes", uses.replacements},
                    {"coverage", describe(uses.tally)}});
  return list;
}

json describeFindings(const Coverage &coverage) {
  json list = json::array();
  for (const auto &[finding, path, position] : coverage.findings)
    list.push_back({{"id", finding->id},
                    {"severity", nameOf(finding->severity)},
                    {"path", path},
                    {"line", position.line},
                    {"column", position.column},
                    {"message", finding->message},
                    {"reason", rules::findingKinds().at(finding->id).reason},
                    {"mend", mendOf(*finding)}});
  return list;
}

json workJson(const Coverage &coverage) {
  json list = json::array();
  for (const Task &task : remainingWork(coverage)) {
    const rules::Finding &first = *coverage.findings[task.findings.front()].finding;
    json uses = json::array();
    for (const auto &[path, line] : task.furtherUses)
      uses.push_back({{"path", path}, {"line", line}});
    list.push_back({{"id", first.id},
                    {"severity", nameOf(first.severity)},
                    {"message", first.message},
                    {"effort", task.effort},
                    {"files", task.files},
                    {"libraries", task.libraries},
                    {"further_uses", std::move(uses)},
                    {"findings", task.findings}});
  }
  return list;
}

json describe(const port::KernelCost &cost) {
  return {{"chip", cost.chip},
          {"registers", cost.registers},
          {"spilled_registers", cost.spilledRegisters},
          {"shared_bytes", cost.sharedBytes},
          {"occupancy", cost.occupancy ? json(*cost.occupancy) : json()}};
}

json describeKernels(const Coverage &coverage) {
  json list = json::array();
  for (const port::KernelFigures &kernel : coverage.port.kernels) {
    const project::SourceFile &source = coverage.project.sources[kernel.source];
    list.push_back(
        {{"name", kernel.name()},
         {"path", source.relative},
         {"line",
          port::positionInOriginal(*source.tokens, coverage.port.files[kernel.source], kernel.position).line},
         {"block_threads", kernel.blockThreads ? json(*kernel.blockThreads) : json()},
         {"amd", describe(kernel.amd)},
         {"nvidia", kernel.nvidia ? describe(*kernel.nvidia) : json()}});
  }
  return list;
}

/// The file's name for a single file, and else the folder's.
std::string nameOf(const project::Project &project) {
  return (project.isSingleFile && !project.sources.empty() ? project.sources.front().path : project.root)
      .filename();
}

} // namespace

json coverageJson(const Coverage &coverage) {
  const port::Port &port = coverage.port;
  json total = describe(coverage.total);
  total["percent"] = coverage.percent();
  return {{"kind", "hipshift-coverage"},
          {"format", coverageFormat},
          {"hipshift", toolchain::buildDefaults.version},
          {"project", nameOf(coverage.project)},
          {"parsing", port.usedParser},
          {"compiled_for", port.checkedChips},
          {"errors", port.count(Severity::Error)},
          {"warnings", port.count(Severity::Warning)},
          {"coverage", total},
          {"asked_build", coverage.project.build != nullptr},
          {"set_aside", describe(coverage.setAside)},
          {"libraries", describeTallies(coverage.libraries, "name")},
          {"folders", describeTallies(coverage.folders(), "path")},
          {"files", describeFiles(coverage)},
          {"names", describeNames(coverage)},
          {"findings", describeFindings(coverage)},
          {"kernels", describeKernels(coverage)},
          {"work", workJson(coverage)}};
}

} // namespace hipshift::report
