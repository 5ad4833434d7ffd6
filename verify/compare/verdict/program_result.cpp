#include "verify/compare/verdict/program_result.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift::compare {

void ProgramResult::fold(Verdict other, const std::string &cause) {
  if (other == verdict) {
    reason += (reason.empty() ? "" : "\n") + cause;
  } else if (worseOf(verdict, other) == other) {
    verdict = other;
    reason = cause;
  }
}

ProgramResult judgeProgram(std::string name, std::vector<record::Record> records,
                           const CompareOptions &options, const SpeedOptions &speed) {
  ProgramResult result{
      .name = std::move(name), .verdict = Verdict::Pass, .records = std::move(records), .options = options};
  const record::Record &reference = result.records.front();
  for (std::size_t index = 1; index < result.records.size(); ++index) {
    const record::Record &candidate = result.records[index];
    const Judgement &judgement =
        result.judgements.emplace_back(judgeRecords(reference, candidate, options, speed));
    result.fold(judgement.verdict(),
                (result.records.size() > 2 ? nameOf(candidate) + ": " : "") + judgement.conclusion());
  }
  const auto wasTimed = [](const Judgement &judgement) { return judgement.speed.verdict.has_value(); };
  if (speed.allowedSlowdown && result.verdict == Verdict::Pass &&
      std::ranges::none_of(result.judgements, wasTimed)) {
    result.missedSpeedCheck = true;
    result.fold(Verdict::Inconclusive,
                "results match, but speed was not checked: an emulated run has no timings");
  }
  return result;
}

} // namespace hipshift::compare
