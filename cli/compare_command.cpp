#include "cli/compare_command.h"

#include "verify/compare/table.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {

void CompareCommand::describe(CLI::App &app) {
  app.add_option("A", reference, "The reference's record")->required();
  app.add_option("B", candidate, "The other record")->required();
  addCompareOptions(app, options);
}

Status CompareCommand::execute() const {
  validate(options);
  const Record first = readRecord(reference);
  const Record second = readRecord(candidate);
  const Comparison comparison = compareRecords(first, second, options);
  fmt::print("{}", formatComparison(first, second, comparison));
  return comparison.verdict;
}

} // namespace hipshift
