#pragma once

#include "verify/compare/verdict.h"
#include "verify/pipeline/placement.h"

namespace hipshift::pipeline {

/// Tries targets with the squaring sample, which checks its own results.
class Trial {
public:
  struct Outcome {
    compare::Verdict verdict = compare::Verdict::Inconclusive;
    std::string text;
  };

  Trial();

  [[nodiscard]] Outcome tryOn(const Placement &placement) const;

private:
  TemporaryFolder folder_;
  project::Project original_;
  project::Project ported_;
};

} // namespace hipshift::pipeline
