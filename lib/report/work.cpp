#include "lib/report/work.h"

#include <tuple>

namespace hipshift::report {
namespace {

constexpr double shareOfRepeat = 0.25;
constexpr double shareOfLoweredError = 0.25;

double effortOf(const rules::Finding &finding, std::size_t places) {
  const rules::FindingKind &kind = rules::findingKinds().at(finding.id);
  const double first = kind.effort * (finding.severity < kind.severity ? shareOfLoweredError : 1);
  return first * (1 + shareOfRepeat * static_cast<double>(places - 1));
}

/// A use that is left belongs to the task of its line's finding, or else to that of its library's header.
void addUses(const Coverage &coverage,
             const std::map<std::pair<std::string_view, unsigned>, Task *> &byLine) {
  std::map<std::string_view, Task *> byLibrary;
  std::vector<std::pair<std::string_view, const port::Reference *>> unexplained;
  for (const auto &[path, file] : coverage.files)
    if (file.references != nullptr)
      for (const port::Reference &use : *file.references) {
        if (use.outcome != port::Reference::Outcome::Left)
          continue;
        const auto task = byLine.find({path, use.position.line});
        if (task == byLine.end()) {
          unexplained.emplace_back(path, &use);
          continue;
        }
        task->second->libraries.insert(use.library);
        if (coverage.findings[task->second->findings.front()].finding->id == "unmapped-header")
          byLibrary.emplace(use.library, task->second);
      }
  for (const auto &[path, use] : unexplained)
    if (const auto task = byLibrary.find(use->library); task != byLibrary.end())
      task->second->furtherUses.emplace_back(path, use->position.line);
}

} // namespace

std::vector<Task> remainingWork(const Coverage &coverage) {
  std::map<std::tuple<std::string_view, std::string_view, rules::Severity>, Task> alike;
  for (std::size_t index = 0; index < coverage.findings.size(); ++index)
    if (const rules::Finding &finding = *coverage.findings[index].finding;
        finding.severity != rules::Severity::Note)
      alike[{finding.id, finding.message, finding.severity}].findings.push_back(index);

  std::map<std::pair<std::string_view, unsigned>, Task *> byLine;
  for (auto &[key, task] : alike)
    for (const std::size_t index : task.findings)
      byLine[{coverage.findings[index].path, coverage.findings[index].position.line}] = &task;
  addUses(coverage, byLine);

  const auto firstOf = [&](const Task &task) { return coverage.findings[task.findings.front()].finding; };
  std::vector<Task> tasks;
  for (auto &[key, task] : alike) {
    std::set<std::string_view> paths;
    for (const std::size_t index : task.findings)
      paths.insert(coverage.findings[index].path);
    for (const auto &[path, line] : task.furtherUses)
      paths.insert(path);
    task.files = paths.size();
    task.effort = effortOf(*firstOf(task), task.findings.size() + task.furtherUses.size());
    tasks.push_back(std::move(task));
  }
  std::ranges::stable_sort(tasks, std::greater<>(),
                           [&](const Task &task) { return std::pair(firstOf(task)->severity, task.effort); });
  return tasks;
}

const std::string &mendOf(const rules::Finding &finding) {
  return finding.advice.empty() ? rules::findingKinds().at(finding.id).mend : finding.advice;
}

} // namespace hipshift::report
