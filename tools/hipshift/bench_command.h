#pragma once

#include "tools/hipshift/command.h"
#include "verify/bench/request.h"

namespace hipshift::cli {

struct BenchCommand : bench::Request {
  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
