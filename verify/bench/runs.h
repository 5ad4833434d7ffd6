#pragma once

#include "verify/bench/request.h"
#include "verify/record/record.h"

// Takes the benchmarks through the translator and the harness.
namespace hipshift::bench {

/// Where a report or a bundle keeps its records.
inline constexpr std::string_view recordsFolder = "records";

std::string recordName(std::string_view benchmark, std::string_view target, std::string_view machine);

/// A record for each benchmark and target, also for those that were skipped or did not build.
std::vector<record::Record> runBenchmarks(const Request &request);

/// Builds them all into `request.bundle`, with a script that runs them. False if one did not build.
bool bundleBenchmarks(const Request &request);

} // namespace hipshift::bench
