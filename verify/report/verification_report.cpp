#include "verify/report/verification_report.h"

#include "lib/formats/json_file.h"
#include "lib/toolchain/defaults.h"

#include <nlohmann/json.hpp>

namespace hipshift {

void requireWritableReport(const fs::path &folder) { requireWritableFile(folder / "report.json"); }

void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const std::vector<ProgramReport> &programs) {
  constexpr int formatVersion = 1;
  nlohmann::json counts = {{"pass", 0}, {"fail", 0}, {"inconclusive", 0}};
  nlohmann::json elements = nlohmann::json::array();
  Verdict worst = Verdict::Pass;
  for (const ProgramReport &program : programs) {
    elements.push_back(*program.element);
    worst = worseOf(worst, program.verdict);
    nlohmann::json &count = counts[nameOf(program.verdict)];
    count = count.get<int>() + 1;
  }
  const nlohmann::json report = {{"kind", "hipshift-verification"},   {"format", formatVersion},
                                 {"hipshift", buildDefaults.version}, {"title", title},
                                 {"verdict", nameOf(worst)},          {"counts", counts},
                                 {"programs", std::move(elements)}};
  writeFile(folder / "report.json", formatJson(report));
  writeFile(folder / "junit.xml", formatJUnit(report));
  writeFile(folder / "index.html", formatVerificationPage(report));
}

} // namespace hipshift
