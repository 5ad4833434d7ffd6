#include "cli/commands.h"
#include "verify/compare/table.h"

#include <fmt/format.h>

namespace hipshift {

Status CompareCommand::execute() const {
  validate(options);
  const Record first = readRecord(reference);
  const Record second = readRecord(candidate);
  const Comparison comparison = compareRecords(first, second, options);
  fmt::print("{}", formatComparison(first, second, comparison));
  return comparison.verdict;
}

} // namespace hipshift
