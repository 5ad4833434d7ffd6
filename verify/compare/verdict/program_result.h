#pragma once

#include "verify/compare/verdict/judgement.h"

namespace hipshift::compare {

/// How one program fared.
struct ProgramResult {
  std::string name{};
  Verdict verdict = Verdict::Inconclusive;
  std::string reason{};
  double seconds = 0;
  /// The reference first. `judgements` has one for each of the others.
  std::vector<record::Record> records{};
  std::vector<Judgement> judgements{};
  CompareOptions options{};
  /// There was a limit on speed, and no timing to hold against it.
  bool missedSpeedCheck = false;

  /// Makes the verdict worse, if this is, and then gives its reason.
  void fold(Verdict other, const std::string &cause);
  /// Sets the verdict and its reason from the judgements.
  void conclude(const SpeedOptions &speed);
};

/// Judges every record against the first. A limit on speed that no comparison
/// could be held to is inconclusive.
ProgramResult judgeProgram(std::string name, std::vector<record::Record> records,
                           const CompareOptions &options, const SpeedOptions &speed);

} // namespace hipshift::compare
