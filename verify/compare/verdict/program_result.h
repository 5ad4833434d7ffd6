#pragma once

#include "verify/compare/judgement.h"

namespace hipshift {

/// How one program fared.
struct ProgramResult {
  std::string name{};
  Status verdict = Status::Inconclusive;
  std::string reason{};
  double seconds = 0;
  /// The reference first. `judgements` has one for each of the others.
  std::vector<Record> records{};
  std::vector<Judgement> judgements{};
  CompareOptions options{};

  /// Makes the verdict worse, if this is, and then gives its reason.
  void fold(Status status, const std::string &cause);
};

/// Judges every record against the first, and prints each comparison. A limit on speed that no comparison
/// could be held to is inconclusive.
ProgramResult judgeProgram(std::string name, std::vector<Record> records, const CompareOptions &options,
                           const SpeedOptions &speed);

} // namespace hipshift
