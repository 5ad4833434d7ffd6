#include "cli/judgement_options.h"

#include "verify/report/verification_report.h"

#include <CLI/CLI.hpp>

namespace hipshift {

void JudgementOptions::describe(CLI::App &app) {
  addCompareOptions(app, results);
  app.add_option("--report", report, "Write report.json, junit.xml and index.html to this folder");
  const std::string group = "Speed";
  app.add_option("--fail-if-slower", speed.allowedSlowdown,
                 "Fail if something takes over so many percent longer")
      ->check(CLI::Range(0.0, 1e6))
      ->group(group);
  app.add_option("--same-within", speed.sameWithin, "Within how many percent two speeds are the same")
      ->check(CLI::Range(0.0, 100.0))
      ->capture_default_str()
      ->group(group);
}

void JudgementOptions::validate() const {
  hipshift::validate(results);
  if (!report.empty())
    requireWritableReport(report);
}

} // namespace hipshift
