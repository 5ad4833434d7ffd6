#pragma once

#include <map>
#include <string>

namespace hipshift::rules {

/// Only an error needs a person, and only an error changes the exit status.
enum class Severity { Note, Warning, Error };

std::string_view nameOf(Severity severity);

struct FindingKind {
  Severity severity = Severity::Error;
  std::string reason;
  std::string mend;
  /// Points for mending the first such place, by which reports rank the remaining work.
  double effort = 0;
};

using FindingKinds = std::map<std::string, FindingKind, std::less<>>;

/// Every kind of finding by its id, from rules/findings/.
const FindingKinds &findingKinds();

} // namespace hipshift::rules
