#pragma once

#include "verify/compare/verdict.h"
#include "verify/pipeline/placement.h"

namespace hipshift {

/// Tries targets with the squaring sample, which checks its own results.
class Trial {
public:
  struct Outcome {
    Verdict verdict = Verdict::Inconclusive;
    std::string text;
  };

  Trial();

  [[nodiscard]] Outcome tryOn(const Placement &placement) const;

private:
  TemporaryFolder folder_;
  Project original_;
  Project ported_;
};

} // namespace hipshift
