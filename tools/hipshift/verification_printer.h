#pragma once

#include "tools/hipshift/progress_bar.h"
#include "verify/pipeline/listener.h"
#include "verify/report/result_json.h"

namespace hipshift::cli {

/// Shows a verification on the terminal.
class VerificationPrinter : public pipeline::Listener {
public:
  Progress startsPorting() override;
  void ported(const project::Project &project, const port::Port &port,
              const port::Destination &written) override;
  void judged(const compare::ProgramResult &result) override;
  void startsProgram(const std::string &name, std::size_t index, std::size_t count) override;
  void resumedProgram() override;
  void programFailed(const std::string &error) override;

private:
  std::optional<ProgressBar> bar_;
};

/// A line for each program, and the counts.
void printSuiteSummary(const std::vector<verify_report::ProgramReport> &reports);

} // namespace hipshift::cli
