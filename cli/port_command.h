#pragma once

#include "cli/source_options.h"

namespace hipshift {

struct PortCommand {
  SourceOptions input;
  fs::path output;
  bool skipParsing = false;
  bool check = false;
  bool overwrite = false;
  /// "cuda" or "native".
  std::string warp = "cuda";
  std::vector<std::string> chips;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
