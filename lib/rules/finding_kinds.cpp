#include "lib/rules/finding_kinds.h"

#include "lib/formats/toml_file.h"
#include "lib/rules/rules.h"

namespace hipshift::rules {
namespace {

double usualEffort(Severity severity) {
  if (severity == Severity::Note)
    return 0;
  return severity == Severity::Warning ? 1 : 4;
}

void loadKinds(const fs::path &file, FindingKinds &byId) {
  for (const auto &[id, node] : formats::readVersionedToml(file, 1)) {
    if (!node.is_table())
      continue;
    const toml::table &entry = *node.as_table();
    FindingKind &kind = byId[std::string(id.str())];
    kind.problem = entry["problem"].value_or("differs on AMD");
    kind.reason = entry["reason"].value_or("");
    kind.mend = entry["mend"].value_or("");
    for (const Severity severity : {Severity::Note, Severity::Warning})
      if (entry["severity"].value_or("") == nameOf(severity))
        kind.severity = severity;
    kind.effort = entry["effort"].value_or(usualEffort(kind.severity));
  }
}

} // namespace

std::string_view nameOf(Severity severity) {
  switch (severity) {
  case Severity::Note:
    return "note";
  case Severity::Warning:
    return "warning";
  case Severity::Error:
    break;
  }
  return "error";
}

const FindingKinds &findingKinds() {
  static const FindingKinds kinds = [] {
    FindingKinds byId;
    for (const fs::path &file : fs::directory_iterator(rulesFolder() / "findings"))
      loadKinds(file, byId);
    return byId;
  }();
  return kinds;
}

std::string describeProblem(std::string_view subject, const std::string &id) {
  return fmt::format("{} {}", subject, findingKinds().at(id).problem);
}

} // namespace hipshift::rules
