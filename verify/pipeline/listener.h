#pragma once

#include "lib/port/output/writer.h"
#include "verify/compare/verdict/program_result.h"

namespace hipshift::pipeline {

/// Hears of each step of a verification, in order to show it.
class Listener {
public:
  virtual ~Listener() = default;

  /// Valid until `ported`.
  virtual Progress startsPorting() = 0;
  virtual void ported(const project::Project &project, const port::Port &port,
                      const port::Destination &written) = 0;
  virtual void judged(const compare::ProgramResult &result) = 0;

  // Only for the programs of a configuration. `index` counts from 0.
  virtual void startsProgram(const std::string &name, std::size_t index, std::size_t count) = 0;
  virtual void resumedProgram() = 0;
  virtual void programFailed(const std::string &error) = 0;
};

} // namespace hipshift::pipeline
