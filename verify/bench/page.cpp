#include "lib/html/page.h"

#include "verify/bench/charts.h"
#include "verify/bench/health.h"
#include "verify/bench/report.h"

#include <nlohmann/json.hpp>

namespace hipshift::bench {
namespace {

using Json = nlohmann::json;

Json sectionOf(const Results &results, const Benchmark &benchmark) {
  Json lines = Json::array();
  for (const Row &row : results.rows)
    if (row.benchmark == &benchmark && results.isHeadline(row)) {
      Json cells = Json::array();
      for (std::size_t column = 0; column < results.columns.size(); ++column)
        cells.push_back(formatCell(results, row, column));
      lines.push_back({{"label", labelOf(row.quantity)}, {"unit", row.quantity.unit}, {"cells", cells}});
    }
  return {{"name", benchmark.name},
          {"title", benchmark.title},
          {"description", benchmark.description},
          {"charts", chartsOf(results, benchmark)},
          {"lines", lines}};
}

} // namespace

std::string formatPage(const Results &results) {
  Json data = jsonOf(results);
  data.erase("values");
  const compare::Verdict verdict = verdictWithHealth(results);
  data["tone"] = verdict == compare::Verdict::Pass           ? "good"
                 : verdict == compare::Verdict::Inconclusive ? "warn"
                                                             : "bad";
  data["tones"] = {{"passed", "good"}, {"failed", "bad"}, {"skipped", ""}, {"inconclusive", "warn"}};
  data["sections"] = Json::array();
  for (const Benchmark &benchmark : suite)
    if (Json section = sectionOf(results, benchmark); !section["lines"].empty())
      data["sections"].push_back(std::move(section));
  return html::renderPage("bench", "Benchmarks", data);
}

} // namespace hipshift::bench
