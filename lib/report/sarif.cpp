#include "lib/report/report_files.h"
#include "lib/report/work.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cctype>

namespace hipshift::report {
namespace {

using nlohmann::json;

constexpr const char *sourceRoot = "SRCROOT";

std::string uriOf(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path)
    if (const auto byte = static_cast<unsigned char>(letter);
        std::isalnum(byte) != 0 || contains("/-._~", {&letter, 1}))
      uri += letter;
    else
      uri += fmt::format("%{:02X}", byte);
  return uri;
}

/// In SARIF a single brace starts a placeholder.
json plainText(std::string_view text) {
  return {{"text", replaceAll(replaceAll(text, "{", "{{"), "}", "}}")}};
}

json describeRule(const std::string &id) {
  const rules::FindingKind &kind = rules::findingKinds().at(id);
  return {{"id", id},
          {"shortDescription", plainText(kind.reason)},
          {"fullDescription", plainText(kind.reason)},
          {"help", plainText(kind.mend)},
          {"defaultConfiguration", {{"level", rules::nameOf(kind.severity)}}}};
}

json describeLocation(const PlacedFinding &placed) {
  json artifact = {{"uri", uriOf(placed.path)}};
  if (!placed.path.starts_with('/'))
    artifact["uriBaseId"] = sourceRoot;
  const json region = {{"startLine", placed.position.line}, {"startColumn", placed.position.column}};
  return {{"physicalLocation", {{"artifactLocation", artifact}, {"region", region}}}};
}

} // namespace

json sarifLog(const Coverage &coverage) {
  json rules = json::array();
  json results = json::array();
  std::map<std::string_view, std::size_t> ruleIndices;
  for (const PlacedFinding &placed : coverage.findings) {
    const rules::Finding &finding = *placed.finding;
    const auto [rule, isNew] = ruleIndices.emplace(finding.id, rules.size());
    if (isNew)
      rules.push_back(describeRule(finding.id));
    results.push_back({{"ruleId", finding.id},
                       {"ruleIndex", rule->second},
                       {"level", rules::nameOf(finding.severity)},
                       {"message", plainText(fmt::format("{}\nMend: {}", finding.message, mendOf(finding)))},
                       {"locations", json::array({describeLocation(placed)})}});
  }
  const json driver = {{"name", "hipshift"}, {"version", toolchain::buildDefaults.version}, {"rules", rules}};
  const json root = {{"description", plainText("The folder that was ported, or that of the single file.")}};
  const json run = {{"tool", {{"driver", driver}}},
                    {"originalUriBaseIds", {{sourceRoot, root}}},
                    {"columnKind", "utf16CodeUnits"},
                    {"results", results}};
  return {{"$schema",
           "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({run})}};
}

} // namespace hipshift::report
