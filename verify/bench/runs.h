#pragma once

#include "cli/bench_command.h"
#include "verify/record/record.h"

// Takes the benchmarks through the translator and the harness.
namespace hipshift {

/// Where a report or a bundle keeps its records.
inline constexpr std::string_view benchRecordsFolder = "records";

std::string benchRecordName(std::string_view benchmark, std::string_view target, std::string_view machine);

/// A record for each benchmark and target, also for those that were skipped or did not build.
std::vector<Record> runBenchmarks(const BenchCommand &command);

/// Builds them all into `command.bundle`, with a script that runs them.
Status bundleBenchmarks(const BenchCommand &command);

} // namespace hipshift
