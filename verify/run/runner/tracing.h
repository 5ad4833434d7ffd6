#pragma once

#include "verify/record/record.h"

#include <functional>

// The runs that are made with the tracer loaded. `tracer` is its name for the loader.
namespace hipshift::run {

/// Runs the command, which has been given the tracer's settings.
using Launcher = std::function<ProcessResult(const Command &)>;

using Listing = std::map<fs::path, std::pair<std::uintmax_t, fs::file_time_type>>;

/// Leaves out hidden files and folders, which hold caches and version control.
Listing surveyFiles(const fs::path &folder);

/// Adds a run to the record's trace: what came back from the device, and the files that are not as `before`.
void addTracedRun(record::Record &record, Command command, const std::string &tracer, const Listing &before,
                  const Launcher &launch);

/// Adds a run to the record's kernel times, unless it does not exit by itself.
void addKernelTimes(record::Record &record, Command command, const std::string &tracer);

} // namespace hipshift::run
