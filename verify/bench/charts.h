#pragma once

#include "verify/bench/results.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::bench {

/// An array of the charts of one benchmark, for chart.html.
nlohmann::json chartsOf(const Results &results, const Benchmark &benchmark);

} // namespace hipshift::bench
