#pragma once

#include "tools/hipshift/command.h"

namespace hipshift::cli {

struct ExplainCommand {
  std::string name;
  std::vector<fs::path> ruleFiles;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
