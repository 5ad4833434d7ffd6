#pragma once

#include "tools/hipshift/judgement_options.h"

namespace hipshift {

struct CompareCommand {
  fs::path reference;
  fs::path candidate;
  JudgementOptions judgement;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
