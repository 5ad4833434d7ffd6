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

void ProgramResult::conclude(const SpeedOptions &speed) {
  verdict = Verdict::Pass;
  reason.clear();
  for (std::size_t index = 0; index < judgements.size(); ++index)
    fold(judgements[index].verdict(),
         (records.size() > 2 ? nameOf(records[index + 1]) + ": " : "") + judgements[index].conclusion());
  const auto wasTimed = [](const Judgement &judgement) { return judgement.speed.verdict.has_value(); };
  missedSpeedCheck =
      speed.allowedSlowdown && verdict == Verdict::Pass && std::ranges::none_of(judgements, wasTimed);
  if (missedSpeedCheck)
    fold(Verdict::Inconclusive, "results match, but speed was not checked: an emulated run has no timings");
}

ProgramResult judgeProgram(std::string name, std::vector<record::Record> records,
                           const CompareOptions &options, const SpeedOptions &speed) {
  ProgramResult result{.name = std::move(name), .records = std::move(records), .options = options};
  for (std::size_t index = 1; index < result.records.size(); ++index)
    result.judgements.push_back(judgeRecords(result.records.front(), result.records[index], options, speed));
  result.conclude(speed);
  return result;
}

} // namespace hipshift::compare
