#include "tools/runner/runner_main.h"

#include "lib/support/error.h"
#include "verify/run/runner/interleaving.h"

namespace hipshift::runner {

int runBundles(int argc, char **argv) {
  if (argc > 1 && argv[1] == run::surveyOption) {
    run::answerSurvey({argv + 2, argv + argc});
    return 0;
  }
  if (argc % 2 != 0 || argv[1][0] == '-')
    throw badInput(
        "usage: {} RECORD [BUNDLE RECORD]...\nRuns this bundle's program, in turns with those of the "
        "other bundles, and writes the records to those files.",
        argv[0]);
  Arguments pairs(argv, argv + argc);
  pairs.front() = fs::read_symlink("/proc/self/exe").parent_path();
  std::vector<run::JobRun> runs;
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    record::requireRecordPlace(pairs[index + 1]);
    runs.push_back(run::openBundle(fs::absolute(pairs[index]), argc == 2));
  }
  const std::vector<record::Record> records = run::runInterleaved(std::move(runs));
  int status = 0;
  for (std::size_t index = 0; index < records.size(); ++index) {
    record::writeRecord(pairs[2 * index + 1], records[index]);
    const int outcome = run::reportOutcome(records[index]);
    status = status != 0 ? status : outcome;
  }
  return status;
}

} // namespace hipshift::runner
