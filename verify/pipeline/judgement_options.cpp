#include "verify/pipeline/judgement_options.h"

#include "verify/compare/text/printed_output.h"
#include "verify/report/verification_report.h"

namespace hipshift::pipeline {

void JudgementOptions::validate() const {
  compare::validate(results);
  if (!report.empty())
    verify_report::verificationFolder(report);
}

} // namespace hipshift::pipeline
