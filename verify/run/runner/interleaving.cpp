#include "verify/run/runner/interleaving.h"

#include <fmt/format.h>

#include <random>

namespace hipshift::run {

std::vector<record::Record> runInterleaved(std::vector<JobRun> runs) {
  for (bool anyRan = true, backwards = false; anyRan; backwards = !backwards) {
    anyRan = false;
    for (std::size_t turn = 0; turn < runs.size(); ++turn)
      anyRan = runs[backwards ? runs.size() - 1 - turn : turn].step() || anyRan;
  }
  std::random_device random;
  const std::string session = runs.size() > 1 ? fmt::format("{:08x}{:08x}", random(), random()) : "";
  std::vector<record::Record> records;
  for (JobRun &run : runs)
    records.emplace_back(run.finish()).session = session;
  return records;
}

} // namespace hipshift::run
