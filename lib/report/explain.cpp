#include "lib/report/explain.h"

#include "lib/port/used_libraries.h"
#include "lib/report/work.h"
#include "lib/rules/cuda_facts.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <cstdlib>
#include <set>

namespace hipshift::report {
namespace {

using rules::Rule;
using rules::RuleSet;

constexpr std::size_t suggestionsShown = 5;

std::string explainFinding(std::string_view id, const rules::FindingKind &kind) {
  return fmt::format(
      "{}: {}, which {}.\n  why: {}\n  fix: {}\n  effort: {}\n", id, rules::nameOf(kind.severity),
      kind.severity == rules::Severity::Error ? "gives exit status 1" : "leaves the exit status alone",
      kind.reason, kind.mend, kind.effort);
}

/// `subject` and `hip` are spelled as they are to be shown.
std::string explainRule(std::string_view subject, std::string_view hip, const Rule &rule,
                        std::string_view library) {
  std::string text = fmt::format("{} ({}) ", subject, library);
  if (!rule.isMapped())
    text += "has no HIP equivalent.\n";
  else if (hip != subject)
    text += fmt::format("becomes {}.\n", hip);
  else
    text += rule.finding.empty() ? "is the same in HIP.\n" : "keeps its name.\n";
  if (rule.needs)
    text += fmt::format("  needs: ROCm {}\n", rule.needs->text());
  if (!rule.tested.empty())
    text += fmt::format("  in #ifdef and defined(): {}\n", rule.tested);
  if (!rule.support.empty())
    text += fmt::format("  support header: hipshift/{}, which is copied into the port\n", rule.support);
  if (const auto kind = rules::findingKinds().find(rule.finding); kind != rules::findingKinds().end())
    text += fmt::format("  {} [{}]: {}\n", rules::nameOf(kind->second.severity), rule.finding,
                        kind->second.reason);
  if (!rule.advice.empty())
    text += fmt::format("  {}: {}\n", rule.needs ? "with an older ROCm" : "fix", rule.advice);
  else if (!rule.isMapped())
    text += fmt::format("  fix: {}\n", rules::findingKinds().at("unmapped-name").mend);
  return text;
}

/// "cudaMallocHost($1, $2)" for the key "cudaMallocHost/2".
std::string callOf(std::string_view key) {
  const std::vector<std::string_view> parts = split(key, '/');
  std::vector<std::string> arguments(std::strtoul(std::string(parts.back()).c_str(), nullptr, 10));
  for (std::size_t index = 0; index < arguments.size(); ++index)
    arguments[index] = fmt::format("${}", index + 1);
  return fmt::format("{}({})", parts.front(), join(arguments, ", "));
}

std::string explainHeader(std::string_view spelling, const RuleSet &rules) {
  if (spelling.size() > 2 && isOneOf(spelling.substr(0, 1), {"<", "\""}))
    spelling = spelling.substr(1, spelling.size() - 2);
  const std::string library = port::libraryOfHeader(spelling, rules);
  // A pattern such as "cublas_*" or "nppi*" would also take a misspelt function for a header.
  if (library.empty() || spelling.find_first_of("./") == std::string_view::npos)
    return {};
  const Rule unchanged = {.hip = "*"};
  const Rule *found = rules.header(spelling);
  const Rule &rule = found != nullptr ? *found : unchanged;
  return explainRule(fmt::format("<{}>", spelling),
                     fmt::format("<{}>", rule.hip.ends_with('*') ? spelling : rule.hip), rule, library);
}

/// The parts of the language that need no rule.
bool isSharedBuiltIn(std::string_view name) {
  return source::isVectorTypeName(name) || rules::cudaFacts().sharedBuiltIns.contains(name);
}

/// Passes decide about a library's namespace, so the answer comes from porting one use of the name.
std::string explainQualifiedName(std::string_view name, const RuleSet &rules) {
  const std::size_t scopeEnd = name.find("::");
  fs::path header = port::headerOfNamespace(name.substr(0, scopeEnd));
  if (scopeEnd == std::string_view::npos || header.empty())
    return {};
  // cuda::barrier is in <cuda/barrier>.
  if (const fs::path own = header.parent_path() / name.substr(scopeEnd + 2);
      rules.headers.contains(own.string()))
    header = own;
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "use.cu";
  writeFile(file, fmt::format("#include <{}>\n{}", header.string(), name));
  const project::Project project = project::Project::scan(file, {}, rules);
  const port::Port port = port::portProject(project, rules, {.parse = false});
  if (port.files.empty() || port.files.front().references.size() < 2)
    return {};
  const port::Reference &use = port.files.front().references[1];
  Rule rule = {.hip = port.files.front().text.substr(port.files.front().text.rfind('\n') + 1)};
  if (use.outcome == port::Reference::Outcome::Left && port.findings.empty())
    rule.hip.clear();
  for (const rules::Finding &finding : port.findings) {
    rule.advice = mendOf(finding);
    if (finding.id.starts_with("unmapped-"))
      rule.hip.clear();
    else
      rule.finding = finding.id;
  }
  return explainRule(name, rule.hip, rule, use.library);
}

std::string explainHipName(std::string_view name, const RuleSet &rules) {
  std::vector<std::string> origins;
  for (const auto &[cuda, rule] : rules.names)
    if (rule.isMapped() && rule.hip == name)
      origins.push_back(cuda);
  if (!origins.empty())
    return fmt::format("{} is what a port writes for {}.\n", name, join(origins, ", "));
  if (rules.reservedName(name) != nullptr)
    return fmt::format("{0} is taken by HIP's headers; a program's own {0} becomes {0}_.\n", name);
  return isSharedBuiltIn(name) ? fmt::format("{} (language) is the same in HIP.\n", name) : "";
}

} // namespace

std::string explain(std::string_view subject, const RuleSet &rules) {
  if (const auto kind = rules::findingKinds().find(subject); kind != rules::findingKinds().end())
    return explainFinding(subject, kind->second);
  std::string text;
  if (const Rule *rule = rules.name(subject))
    text += explainRule(subject, rule->hip, *rule, rule->library);
  const std::string calls = std::string(subject) + "/";
  for (const auto &[key, rule] : rules.calls)
    if (key.starts_with(calls))
      text += explainRule(callOf(key), rule.hip, rule, rule.library);
  const std::string member = "." + std::string(subject);
  for (const auto &[key, rule] : rules.members)
    if (key == subject || key.ends_with(member))
      text += explainRule(key, rule.hip, rule, rule.library);
  for (const auto otherwise : {explainHeader, explainQualifiedName, explainHipName})
    if (text.empty())
      text = otherwise(subject, rules);
  return text;
}

std::vector<std::string> namesNear(std::string_view subject, const RuleSet &rules) {
  const auto farthest = static_cast<unsigned>(std::clamp<std::size_t>(subject.size() / 4, 1, 4));
  std::set<std::pair<unsigned, std::string_view>> ranked;
  const auto consider = [&](std::string_view name) {
    const unsigned distance = llvm::StringRef(name).edit_distance_insensitive(subject, true, farthest);
    if (distance <= farthest)
      ranked.emplace(distance, name);
    else if (subject.size() > 3 && name.starts_with(subject))
      ranked.emplace(farthest + name.size() - subject.size(), name);
  };
  for (const auto &[id, kind] : rules::findingKinds())
    consider(id);
  for (const rules::RuleTable *table : {&rules.names, &rules.members, &rules.headers})
    for (const auto &[key, rule] : *table)
      if (!key.ends_with('*'))
        consider(key);
  std::vector<std::string> names;
  for (auto entry = ranked.begin(); entry != ranked.end() && names.size() < suggestionsShown; ++entry)
    names.emplace_back(entry->second);
  return names;
}

} // namespace hipshift::report
