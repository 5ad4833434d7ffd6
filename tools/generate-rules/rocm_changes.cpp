#include "tools/generate-rules/rocm_changes.h"

#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::generator {

RuleFile changesIn(rules::RocmVersion version, const frontend::Declarations &declared, const RuleFile &fresh,
                   const rules::RuleSet &oldest) {
  const auto needingVersion = [&](rules::Rule rule) {
    rule.needs = rule.isMapped() ? std::optional(version) : std::nullopt;
    return rule;
  };
  RuleFile changes;
  for (const auto &[name, rule] : fresh.names) {
    const rules::Rule *old = oldest.name(name);
    const bool isLost =
        old == nullptr || (old->isMapped() && old->hip != rule.hip && !declared.contains(old->hip));
    if (isLost || (!old->isMapped() && rule.isMapped()))
      changes.names[name] = needingVersion(rule);
    if (isLost && !rule.isMapped())
      changes.names[name].advice = fmt::format("ROCm {} has removed it.", version.major);
  }
  // No rule is made for a name that HIP has too.
  for (const auto &[name, rule] : oldest.names)
    if (!rule.isMapped() && !fresh.names.contains(name) && declared.contains(name))
      changes.names[name] = needingVersion({.hip = name});
  for (const auto &[call, rule] : fresh.calls)
    if (changes.names.contains(std::string(split(call, '/').front())))
      changes.calls[call] = needingVersion(rule);
  for (const auto &[member, rule] : fresh.members)
    if (oldest.member(member) == nullptr)
      changes.members[member] = rule;
  for (const auto &[member, rule] : oldest.members)
    if (!fresh.members.contains(member))
      changes.members[member] = needingVersion({.hip = std::string(split(member, '.').back())});
  for (const auto &[name, rule] : fresh.reserved)
    if (oldest.reservedName(name) == nullptr)
      changes.reserved[name] = rule;
  return changes;
}

} // namespace hipshift::generator
