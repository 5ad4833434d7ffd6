#include "lib/rules/rules.h"

#include "lib/cache/cached_result.h"
#include "lib/formats/toml_file.h"
#include "lib/support/text.h"

#include <array>
#include <set>

namespace hipshift::rules {
namespace {

constexpr int ruleFormat = 1;

Rule readRule(const fs::path &file, std::string_view key, const toml::node &node) {
  const auto malformed = [&](std::string_view problem) {
    return badInput("{}:{}: the rule for '{}' {}", file.string(), node.source().begin.line, key, problem);
  };
  if (node.is_string())
    return {.hip = node.value_or(std::string())};
  if (!node.is_table())
    throw malformed("must be a string or a table");
  Rule rule;
  std::string needs;
  const std::map<std::string_view, std::string *> fields = {
      {"hip", &rule.hip},       {"tested", &rule.tested},   {"support", &rule.support},
      {"advice", &rule.advice}, {"finding", &rule.finding}, {"needs", &needs}};
  for (const auto &[field, value] : *node.as_table()) {
    const auto known = fields.find(field.str());
    if (known == fields.end() || !value.is_string())
      throw malformed("takes only the strings hip, tested, support, advice, finding and needs");
    *known->second = value.value_or(std::string());
  }
  rule.needs = RocmVersion::parse(needs);
  if (!needs.empty() && !rule.needs)
    throw malformed("needs a version of ROCm such as \"7.2\"");
  return rule;
}

const Rule *find(const RuleTable &table, std::string_view key) {
  const auto found = table.find(key);
  return found != table.end() ? &found->second : nullptr;
}

constexpr std::array allTables = {&RuleSet::names, &RuleSet::calls, &RuleSet::members, &RuleSet::headers,
                                  &RuleSet::reserved};
constexpr std::array textFields = {&Rule::hip,    &Rule::tested,  &Rule::support,
                                   &Rule::advice, &Rule::finding, &Rule::library};

/// Far quicker to read than TOML: each text ends in a zero byte, and each table in an empty key.
std::string snapshotOf(const RuleSet &rules) {
  std::string snapshot;
  for (const auto table : allTables) {
    for (const auto &[key, rule] : rules.*table) {
      snapshot.append(key) += '\0';
      for (const auto field : textFields)
        snapshot.append(rule.*field) += '\0';
      snapshot.append(rule.needs ? rule.needs->text() : "") += '\0';
    }
    snapshot += '\0';
  }
  return snapshot;
}

RuleSet fromSnapshot(const std::string &snapshot) {
  const char *rest = snapshot.c_str();
  const auto next = [&] {
    const std::string_view text = rest;
    rest += text.size() + 1;
    return text;
  };
  RuleSet rules;
  for (const auto table : allTables)
    for (std::string_view key = next(); !key.empty(); key = next()) {
      Rule &rule = (rules.*table).emplace_hint((rules.*table).end(), key, Rule())->second;
      for (const auto field : textFields)
        rule.*field = next();
      if (const std::string_view needs = next(); !needs.empty())
        rule.needs = RocmVersion::parse(needs);
    }
  return rules;
}

} // namespace

fs::path rulesFolder() { return installedPath("share/hipshift/rules"); }

RuleSet RuleSet::builtIn() {
  const cache::CachedResult cached({"rules", cache::ownStamp()});
  if (const std::optional<std::string> snapshot = cached.find())
    return fromSnapshot(*snapshot);
  RuleSet rules;
  rules.loadFolder(rulesFolder() / "generated");
  rules.loadFolder(rulesFolder() / "generated/newest-rocm");
  rules.loadFolder(rulesFolder() / "written");
  rules.changes.clear();
  cached.store(snapshotOf(rules), {});
  return rules;
}

const RuleSet &builtInRules() {
  static const RuleSet rules = RuleSet::builtIn();
  return rules;
}

void RuleSet::loadFolder(const fs::path &folder) {
  for (const fs::path &file : std::set<fs::path>(fs::directory_iterator(folder), {}))
    if (file.extension() == ".toml")
      load(file);
}

void RuleSet::load(const fs::path &file) {
  const toml::table document = formats::readVersionedToml(file, ruleFormat);
  changes += cache::fingerprint(file.stem().string() + readFile(file));
  const std::string library = document["library"].value_or(file.stem().string());
  const std::map<std::string_view, RuleTable *> tables = {{"names", &names},
                                                          {"calls", &calls},
                                                          {"members", &members},
                                                          {"headers", &headers},
                                                          {"reserved", &reserved}};
  for (const auto &[section, node] : document) {
    if (isOneOf(section.str(), {"format", "library"}))
      continue;
    const auto table = tables.find(section.str());
    if (table == tables.end() || !node.is_table())
      throw badInput("{}:{}: '{}' is not one of the tables names, calls, members, headers and reserved",
                     file.string(), node.source().begin.line, section.str());
    for (const auto &[key, value] : *node.as_table()) {
      Rule rule = readRule(file, key.str(), value);
      rule.library = library;
      table->second->insert_or_assign(std::string(key.str()), std::move(rule));
    }
  }
}

void RuleSet::useNativeWarps() {
  changes += "native warps";
  for (RuleTable *table : {&names, &headers})
    for (auto &[key, rule] : *table)
      if (rule.library == "warp")
        rule = {.hip = table == &names ? key : "hip/hip_cooperative_groups.h", .finding = "warp-assumption"};
}

const Rule *RuleSet::reservedName(std::string_view name) const { return find(reserved, name); }

bool RuleSet::hasCallRules(std::string_view function) const {
  const std::string prefix = std::string(function) + "/";
  const auto first = calls.lower_bound(prefix);
  return first != calls.end() && first->first.starts_with(prefix);
}

const Rule *RuleSet::name(std::string_view cudaName) const { return find(names, cudaName); }

const Rule *RuleSet::call(std::string_view function, std::size_t arguments) const {
  return find(calls, fmt::format("{}/{}", function, arguments));
}

const Rule *RuleSet::member(std::string_view qualifiedName) const { return find(members, qualifiedName); }

std::string_view belowIncludeFolder(std::string_view header) {
  constexpr std::string_view folder = "/include/";
  const std::size_t at = header.starts_with('/') ? header.rfind(folder) : std::string_view::npos;
  return at == std::string_view::npos ? header : header.substr(at + folder.size());
}

const Rule *RuleSet::header(std::string_view spelling) const {
  const Rule *rule = find(headers, spelling = belowIncludeFolder(spelling));
  for (std::size_t length = spelling.size(); rule == nullptr && length > 0; --length)
    rule = find(headers, std::string(spelling.substr(0, length)) + "*");
  return rule;
}

} // namespace hipshift::rules
