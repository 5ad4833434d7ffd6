#pragma once

#include "tools/hipshift/judgement_options.h"

namespace hipshift::cli {

struct CompareCommand {
  fs::path reference;
  fs::path candidate;
  pipeline::JudgementOptions judgement;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
