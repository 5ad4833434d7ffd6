#pragma once

#include <map>
#include <string>

namespace hipshift::rules {

/// Only an error needs a person, and only an error changes the exit status.
enum class Severity { Note, Warning, Error };

std::string_view nameOf(Severity severity);

struct FindingKind {
  Severity severity = Severity::Error;
  /// What is wrong with a name whose rule raises this finding, to follow that name.
  std::string problem;
  std::string reason;
  std::string mend;
  /// Points for mending the first such place, by which reports rank the remaining work.
  double effort = 0;
};

using FindingKinds = std::map<std::string, FindingKind, std::less<>>;

/// Every kind of finding by its id, from rules/findings/.
const FindingKinds &findingKinds();

/// The message for a name whose rule raises the finding `id`.
std::string describeProblem(std::string_view subject, const std::string &id);

} // namespace hipshift::rules
