#include "verify/report/program_result.h"

#include "verify/compare/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift {

void ProgramResult::fold(Status status, const std::string &cause) {
  if (status == verdict) {
    reason += (reason.empty() ? "" : "\n") + cause;
  } else if (verdict == Status::Success || status == Status::NeedsAttention) {
    verdict = status;
    reason = cause;
  }
}

ProgramResult judgeProgram(std::string name, std::vector<Record> records, const CompareOptions &options,
                           const SpeedOptions &speed) {
  ProgramResult result{
      .name = std::move(name), .verdict = Status::Success, .records = std::move(records), .options = options};
  const Record &reference = result.records.front();
  for (std::size_t index = 1; index < result.records.size(); ++index) {
    const Record &candidate = result.records[index];
    const Judgement &judgement =
        result.judgements.emplace_back(judgeRecords(reference, candidate, options, speed));
    fmt::print("{}{}", index > 1 ? "\n" : "", formatJudgement(reference, candidate, judgement));
    result.fold(judgement.verdict(),
                (result.records.size() > 2 ? nameOf(candidate) + ": " : "") + judgement.conclusion());
  }
  const auto wasTimed = [](const Judgement &judgement) { return judgement.speed.verdict.has_value(); };
  if (speed.allowedSlowdown && result.verdict == Status::Success &&
      std::ranges::none_of(result.judgements, wasTimed)) {
    result.fold(Status::Inconclusive,
                "results match, but speed was not checked: an emulated run has no timings");
    fmt::print("inconclusive: {}\n", result.reason);
  }
  return result;
}

} // namespace hipshift
