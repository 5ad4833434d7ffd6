#pragma once

#include "verify/record/record.h"

#include "verify/trace/trace_events.h"

// The runs that are made with the tracer loaded. `tracer` is its name for the loader.
namespace hipshift::run {

/// One run that is added to a record's trace.
class TracedRun {
public:
  /// Gives the command the tracer's settings. An experiment comes after all other traced runs.
  TracedRun(record::Record &record, Command &command, const std::string &tracer,
            std::optional<record::Experiment::Change> change = {});

  /// Adds how it ended, and the files that it wrote, by the name to compare them under. Returns what its
  /// processes did, taken together, if any said so.
  std::optional<trace::Summary> finish(ProcessResult result, const std::map<std::string, fs::path> &files);

private:
  record::Record &record_;
  std::optional<record::Experiment::Change> change_;
  std::uint64_t start_;
};

/// Adds a run to the record's kernel times, unless it does not exit by itself.
void addKernelTimes(record::Record &record, Command command, const std::string &tracer);

} // namespace hipshift::run
