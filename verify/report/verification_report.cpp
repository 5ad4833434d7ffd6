#include "verify/report/verification_report.h"

#include "lib/formats/json_file.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"

#include <nlohmann/json.hpp>

namespace hipshift::verify_report {
namespace {

constexpr OwnFile junitFile = {"junit.xml", junitMark};

/// The first release put no mark in junit.xml, which follows from the report.json beside it.
bool holdsUnmarkedJUnit(const fs::path &folder) {
  if (!fs::is_regular_file(folder / junitFile.name) || !reportJson.describes(folder / reportJson.name))
    return false;
  try {
    return readFile(folder / junitFile.name) ==
           replaceAll(formatJUnit(nlohmann::json::parse(readFile(folder / reportJson.name))), junitMark, "");
  } catch (const nlohmann::json::exception &) {
    return false;
  }
}

} // namespace

ReportFolder verificationFolder(const fs::path &folder) {
  if (holdsUnmarkedJUnit(folder))
    return {folder, {reportJson, reportPage}};
  return {folder, {reportJson, junitFile, reportPage}};
}

void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const std::vector<ProgramReport> &programs) {
  constexpr int formatVersion = 1;
  nlohmann::json counts = {{"pass", 0}, {"fail", 0}, {"inconclusive", 0}};
  nlohmann::json elements = nlohmann::json::array();
  compare::Verdict worst = compare::Verdict::Pass;
  for (const ProgramReport &program : programs) {
    elements.push_back(*program.element);
    worst = compare::worseOf(worst, program.verdict);
    nlohmann::json &count = counts[compare::nameOf(program.verdict)];
    count = count.get<int>() + 1;
  }
  const nlohmann::json report = {{"kind", "hipshift-verification"},
                                 {"format", formatVersion},
                                 {"hipshift", toolchain::buildDefaults.version},
                                 {"title", title},
                                 {"verdict", compare::nameOf(worst)},
                                 {"counts", counts},
                                 {"programs", std::move(elements)}};
  const ReportFolder files = verificationFolder(folder);
  files.write(reportJson, formats::formatJson(report));
  files.write(junitFile, formatJUnit(report));
  files.write(reportPage, formatVerificationPage(report));
}

} // namespace hipshift::verify_report
