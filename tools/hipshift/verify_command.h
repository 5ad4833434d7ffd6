#pragma once

#include "tools/hipshift/configuration_options.h"
#include "verify/pipeline/request.h"

namespace hipshift::cli {

struct VerifyCommand : pipeline::VerifyRequest {
  ConfigurationOptions configuration;
  bool resume = false;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
