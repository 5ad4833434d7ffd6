#pragma once

#include "tools/hipshift/command.h"

namespace hipshift::cli {

struct DoctorCommand {
  std::vector<std::string> targets;
  fs::path machinesFile;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
