#include "verify/report/kernel_sources.h"

#include "lib/support/text.h"
#include "lib/types/plain_name.h"
#include "verify/compare/port_lines.h"

#include <nlohmann/json.hpp>

namespace hipshift::verify_report {
namespace {

using types::DeviceFunction;

constexpr std::size_t mostFunctions = 8;
constexpr std::size_t mostRowsOfFunction = 400;

/// Why a function is shown.
struct Leads {
  std::set<std::string> kernels;
  std::set<std::size_t> hazards;
  std::set<unsigned> lines;
};

/// What stands before the function's body, on one line.
std::string headingOf(const DeviceFunction &function, const std::vector<std::string_view> &lines) {
  std::string heading;
  const auto &[file, first, last] = function;
  for (std::size_t line = first; line - 1 < lines.size() && line <= last && !contains(heading, "{"); ++line)
    heading.append(" ").append(trim(lines[line - 1]));
  return replaceAll(heading.substr(0, heading.find('{')), " (", "(");
}

std::map<DeviceFunction, Leads> leadsOf(const compare::Comparison &results, const record::Record &candidate,
                                        const compare::PortLines &port) {
  std::set<std::string> kernels;
  for (const compare::DataResult &buffer : results.buffers)
    if (buffer.divergence && !buffer.divergence->kernel.empty())
      kernels.insert(buffer.divergence->kernel);
  std::map<DeviceFunction, Leads> leads;
  for (const DeviceFunction &function : candidate.job.types.functions) {
    const auto &[file, first, last] = function;
    const auto text = port.texts.find(file);
    if (text == port.texts.end())
      continue;
    const std::string heading = kernels.empty() ? "" : headingOf(function, splitLines(text->second.second));
    for (const std::string &kernel : kernels)
      if (contains(heading, " " + types::plainName(kernel) + "("))
        leads[function].kernels.insert(kernel);
    for (std::size_t index = 0; index < results.basis.hazards.size(); ++index) {
      const compare::JudgedHazard &judged = results.basis.hazards[index];
      for (const emulator::Party *party : {&judged.hazard.first, &judged.hazard.second})
        for (const auto &[where, line] : emulator::framesOf(party->location))
          if (judged.side != compare::JudgedHazard::Side::Reference && where == file && first <= line &&
              line <= last) {
            leads[function].hazards.insert(index);
            leads[function].lines.insert(line);
          }
    }
  }
  return leads;
}

nlohmann::json rowsOf(const DeviceFunction &function, const Leads &leads, const record::Record &candidate,
                      const compare::PortLines &port) {
  const auto &[file, first, last] = function;
  const std::vector<std::string_view> original = splitLines(port.texts.at(file).first);
  const std::vector<std::string_view> ported = splitLines(port.texts.at(file).second);
  nlohmann::json rows = nlohmann::json::array();
  const auto add = [&](unsigned before, unsigned after) {
    const auto holds = [&](const emulator::SourceLines &lines) {
      return lines.contains(file) && lines.at(file).contains(after);
    };
    const std::optional<emulator::Observations> &seen = candidate.observations;
    rows.push_back(
        {{"reference_line", before},
         {"reference", before == 0 ? "" : original[before - 1]},
         {"candidate_line", after},
         {"candidate", after == 0 ? "" : ported[after - 1]},
         {"ran", seen && holds(seen->lines) ? nlohmann::json(holds(seen->linesRun)) : nlohmann::json()},
         {"has_hazard", leads.lines.contains(after)}});
  };
  unsigned next = 0;
  for (unsigned line = first; line <= last && line - 1 < ported.size() && rows.size() < mostRowsOfFunction;
       ++line) {
    const unsigned before = port.originalOf(file, line);
    for (; next != 0 && next < before; ++next)
      add(next, 0);
    add(before, line);
    next = before == 0 ? next : before + 1;
  }
  return rows;
}

} // namespace

nlohmann::json kernelSourcesJson(const compare::Comparison &results, const record::Record &candidate,
                                 const compare::PortLines *port) {
  nlohmann::json sources = nlohmann::json::array();
  if (port == nullptr || !candidate.job.target.starts_with("hip"))
    return sources;
  for (const auto &[function, leads] : leadsOf(results, candidate, *port))
    if (sources.size() < mostFunctions)
      sources.push_back({{"file", function.file},
                         {"kernels", leads.kernels},
                         {"hazards", leads.hazards},
                         {"rows", rowsOf(function, leads, candidate, *port)}});
  return sources;
}

} // namespace hipshift::verify_report
