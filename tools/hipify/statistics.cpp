#include "tools/hipify/statistics.h"

#include "lib/support/csv.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace hipshift::hipify {
namespace {

using port::Reference;

using Counts = std::map<std::string, std::size_t>;

std::string apiOf(const std::string &library) {
  if (isOneOf(library, {"runtime", "device", "warp"}))
    return "CUDA RT API";
  return library == "driver" ? "CUDA Driver API" : library + " API";
}

/// A header is listed without its brackets or quotes.
std::string labelOf(const std::string &name) {
  const bool isHeader = name.size() > 2 && (name.front() == '"' || (name.front() == '<' && name[1] != '<'));
  return isHeader ? name.substr(1, name.size() - 2) : name;
}

struct References {
  std::size_t count = 0;
  Counts byApi;
  Counts byName;
  Counts byRenaming;

  void add(const Reference &reference) {
    ++count;
    ++byApi[apiOf(reference.library)];
    ++byName[labelOf(reference.name)];
    ++byRenaming[labelOf(reference.name) + " => " + labelOf(reference.replacement)];
  }
};

struct Totals {
  References converted;
  References left;
  std::size_t bytes = 0;
  std::size_t replacedBytes = 0;
  std::size_t lines = 0;
  std::size_t changedLines = 0;
  std::size_t warnings = 0;
  double seconds = 0;

  void add(const Conversion &conversion) {
    for (const Reference &reference : conversion.references)
      if (reference.outcome != Reference::Outcome::SameInHip)
        (reference.outcome == Reference::Outcome::Converted ? converted : left).add(reference);
    const source::TokenizedText tokens(conversion.original);
    std::set<unsigned> changed;
    for (const source::Edit &edit : conversion.edits) {
      replacedBytes += edit.end - edit.begin;
      changed.insert(tokens.position(edit.begin).line);
    }
    changedLines += changed.size();
    bytes += conversion.original.size();
    lines += splitLines(conversion.original).size();
    warnings += conversion.warnings.size();
    seconds += conversion.seconds;
  }
};

struct Section {
  std::string heading;
  /// The heading of a list in a CSV file; empty for a section that starts a file's statistics.
  std::string column{};
  std::vector<std::pair<std::string, std::string>> rows{};

  void add(const std::string &label, const auto &value) { rows.emplace_back(label, fmt::to_string(value)); }
};

std::string percent(std::size_t part, std::size_t whole) {
  return fmt::format("{:.1f}",
                     whole == 0 ? 0.0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

void addList(std::vector<Section> &sections, Section list, const Counts &counts) {
  for (const auto &[label, count] : counts)
    list.add(label, count);
  if (!counts.empty())
    sections.push_back(std::move(list));
}

void addFile(std::vector<Section> &sections, const std::string &name, const Totals &totals, Tool tool) {
  Section file{.heading = fmt::format("file '{}' statistics", name)};
  file.add("CONVERTED refs count", totals.converted.count);
  if (tool == Tool::Perl) {
    file.add("TOTAL lines of code", totals.lines);
    file.add("WARNINGS", totals.warnings);
    if (totals.converted.count + totals.warnings > 0)
      sections.push_back(file);
    addList(sections, {"CONVERTED refs by names", "CUDA ref name"}, totals.converted.byRenaming);
    return;
  }
  file.add("UNCONVERTED refs count", totals.left.count);
  file.add("CONVERSION %", percent(totals.converted.count, totals.converted.count + totals.left.count));
  file.add("REPLACED bytes", totals.replacedBytes);
  file.add("TOTAL bytes", totals.bytes);
  file.add("CHANGED lines of code", totals.changedLines);
  file.add("TOTAL lines of code", totals.lines);
  file.add("CODE CHANGED (in bytes) %", percent(totals.replacedBytes, totals.bytes));
  file.add("CODE CHANGED (in lines) %", percent(totals.changedLines, totals.lines));
  file.add("TIME ELAPSED s", fmt::format("{:.2f}", totals.seconds));
  sections.push_back(file);
  const auto addLists = [&](const std::string &outcome, const References &references) {
    addList(sections, {outcome + " refs by API", "CUDA API"}, references.byApi);
    addList(sections, {outcome + " refs by names", "CUDA ref name"}, references.byName);
  };
  addLists("CONVERTED", totals.converted);
  addLists("UNCONVERTED", totals.left);
}

std::vector<Section> sectionsOf(const std::vector<Conversion> &conversions, Tool tool) {
  std::vector<Section> sections;
  Totals all;
  for (const Conversion &conversion : conversions) {
    Totals one;
    one.add(conversion);
    all.add(conversion);
    addFile(sections, conversion.name, one, tool);
  }
  if (conversions.size() < 2)
    return sections;
  addFile(sections, "GLOBAL", all, tool);
  if (tool == Tool::Clang) {
    Section &total = sections.emplace_back(Section{.heading = "TOTAL statistics"});
    total.add("CONVERTED files", std::ranges::count_if(conversions, [](const Conversion &conversion) {
                return !conversion.edits.empty() && !conversion.failure;
              }));
    total.add("PROCESSED files", conversions.size());
  }
  return sections;
}

} // namespace

std::string formatStatistics(const std::vector<Conversion> &conversions, Tool tool) {
  std::string text;
  for (const Section &section : sectionsOf(conversions, tool)) {
    text +=
        fmt::format("{}[HIPIFY] info: {}:\n", section.column.empty() ? "\n" : "", printable(section.heading));
    for (const auto &[label, value] : section.rows)
      text += fmt::format("  {}: {}\n", printable(label), value);
  }
  return text;
}

std::string formatStatisticsAsCsv(const std::vector<Conversion> &conversions) {
  std::string text;
  for (const Section &section : sectionsOf(conversions, Tool::Clang)) {
    text += fmt::format("\n{}\n",
                        section.column.empty() ? csvCell(section.heading + ":") : section.column + ";Count");
    for (const auto &[label, value] : section.rows)
      text += fmt::format("{};{}\n", csvCell(label), value);
  }
  return text;
}

} // namespace hipshift::hipify
