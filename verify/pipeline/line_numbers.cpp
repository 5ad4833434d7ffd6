#include "verify/pipeline/line_numbers.h"

#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::pipeline {

compare::PortLines matchLines(const project::Project &original, const project::Project &ported) {
  std::map<fs::path, const project::SourceFile *> before;
  for (const project::SourceFile &source : original.sources)
    before[source.relative] = &source;
  compare::PortLines lines;
  for (const project::SourceFile &source : ported.sources) {
    if (const auto found = before.find(source.relative); found != before.end())
      lines.add(source.relative, found->second->tokens->text(), source.tokens->text());
    for (const source::Edit &side : source.amdSides)
      for (unsigned line = source.tokens->position(side.begin).line;
           line < source.tokens->position(side.end).line; ++line)
        lines.changed[source.relative].insert(line);
  }
  return lines;
}

bool mayComeFromLineNumbers(const compare::Judgement &judgement, const compare::PortLines &lines) {
  const auto isShift = [&](const std::string &reference, const std::string &candidate) {
    const unsigned long line = std::strtoul(candidate.c_str(), nullptr, 10);
    return std::to_string(line) == candidate && std::ranges::any_of(lines.originals, [&](const auto &file) {
             return std::to_string(lines.originalOf(file.first, line)) == reference;
           });
  };
  const auto rowShows = [&](const compare::Row &row) {
    return isShift(row.numbers.first, row.numbers.second);
  };
  const auto dataShows = [&](const compare::DataResult &data) {
    return data.divergence && isShift(data.divergence->reference, data.divergence->candidate);
  };
  const compare::Comparison &results = judgement.results;
  return std::ranges::any_of(results.output.rows, rowShows) ||
         std::ranges::any_of(results.errors.rows, rowShows) ||
         std::ranges::any_of(results.buffers, dataShows) || std::ranges::any_of(results.files, dataShows);
}

void restoreLineNumbers(const fs::path &copy, const compare::PortLines &lines) {
  for (const auto &[file, originals] : lines.originals) {
    if (!fs::is_regular_file(fs::symlink_status(copy / file)))
      continue;
    const std::string text = readFile(copy / file);
    std::string restored;
    unsigned next = 1;
    bool continues = false;
    std::size_t index = 0;
    bool isShifted = false;
    for (const std::string_view line : splitLines(
             std::string_view(text).substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0))) {
      if (const unsigned wanted = index < originals.size() ? originals[index++] : 0;
          wanted != 0 && wanted != next && !continues) {
        restored += fmt::format("#line {}\n", next = wanted);
        isShifted = true;
      }
      restored.append(line) += '\n';
      continues = line.ends_with('\\');
      // A branch that is not taken may have held the last directive.
      const std::string_view code = trim(line);
      const bool endsBranch = code.starts_with('#') && trim(code.substr(1)).starts_with('e');
      next = next == 0 || (isShifted && endsBranch) ? 0 : next + 1;
    }
    if (isShifted)
      writeFile(copy / file, restored);
  }
}

} // namespace hipshift::pipeline
