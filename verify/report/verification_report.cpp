#include "verify/report/verification_report.h"

#include "lib/report/page.h"
#include "toolchain/defaults.h"

#include <nlohmann/json.hpp>

namespace hipshift {

void requireWritableReport(const fs::path &folder) { requireWritableFile(folder / "report.json"); }

void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const nlohmann::json &programs) {
  constexpr int formatVersion = 1;
  nlohmann::json counts = {{"pass", 0}, {"fail", 0}, {"inconclusive", 0}};
  for (const nlohmann::json &program : programs) {
    nlohmann::json &count = counts[program.at("verdict").get<std::string>()];
    count = count.get<int>() + 1;
  }
  const nlohmann::json report = {{"kind", "hipshift-verification"},
                                 {"format", formatVersion},
                                 {"hipshift", buildDefaults.version},
                                 {"title", title},
                                 {"verdict", counts["fail"] > 0           ? "fail"
                                             : counts["inconclusive"] > 0 ? "inconclusive"
                                                                          : "pass"},
                                 {"counts", counts},
                                 {"programs", programs}};
  writeFile(folder / "report.json", formatJson(report));
  writeFile(folder / "junit.xml", formatJUnit(report));
  writeFile(folder / "index.html", formatVerificationPage(report));
}

} // namespace hipshift
