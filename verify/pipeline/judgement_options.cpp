#include "verify/pipeline/judgement_options.h"

#include "verify/compare/text/printed_output.h"
#include "verify/report/verification_report.h"

namespace hipshift {

void JudgementOptions::validate() const {
  hipshift::validate(results);
  if (!report.empty())
    verificationFolder(report);
}

} // namespace hipshift
