#include "tools/hipshift/judgement_options.h"

#include "tools/hipshift/execution_options.h"
#include "tools/hipshift/numbers.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {

void addJudgementOptions(CLI::App &app, pipeline::JudgementOptions &judgement) {
  addCompareOptions(app, judgement.results);
  app.add_option("--report", judgement.report, "Write report.json, junit.xml and index.html to this folder");
  const std::string group = "Speed";
  app.add_option("--fail-if-slower", judgement.speed.allowedSlowdown,
                 "Fail if something takes over so many percent longer")
      ->check(numberBetween(0.0, 1e6))
      ->group(group);
  app.add_option("--same-within", judgement.speed.sameWithin,
                 "Within how many percent two speeds are the same")
      ->check(numberBetween(0.0, 100.0))
      ->capture_default_str()
      ->group(group);
}

} // namespace hipshift::cli
