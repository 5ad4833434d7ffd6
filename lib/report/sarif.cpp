#include "lib/port/output/patch.h"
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

/// Code scanning resolves paths from the repository's root. Without one, that is the working folder.
fs::path rootInRepository(const fs::path &root) {
  const fs::path repository = port::patchBase(root);
  const bool isOutsideGit = !fs::exists(repository / ".git");
  return root.lexically_relative(isOutsideGit && isWithin(root, fs::current_path()) ? fs::current_path()
                                                                                    : repository);
}

json describeLocation(const PlacedFinding &placed, const fs::path &prefix) {
  json artifact = {{"uri", uriOf((prefix / placed.path).lexically_normal().string())}};
  if (!placed.path.starts_with('/'))
    artifact["uriBaseId"] = sourceRoot;
  const json region = {{"startLine", placed.position.line}, {"startColumn", placed.position.column}};
  return {{"physicalLocation", {{"artifactLocation", artifact}, {"region", region}}}};
}

} // namespace

json sarifLog(const Coverage &coverage) {
  const fs::path prefix = rootInRepository(coverage.project.root);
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
                       {"message", plainText(fmt::format("{}\nFix: {}", finding.message, mendOf(finding)))},
                       {"locations", json::array({describeLocation(placed, prefix)})}});
  }
  const json driver = {{"name", "hipshift"}, {"version", toolchain::buildDefaults.version}, {"rules", rules}};
  const json root = {
      {"description", plainText("The root of the git repository, or else the folder that hipshift ran in.")}};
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
