#pragma once

#include "verify/bench/request.h"
#include "verify/bench/results.h"

namespace hipshift::bench {

/// The results of the earlier records that the request names, and of the runs that it asks for. The new
/// records are kept in the report's folder.
Results collectResults(const Request &request);

} // namespace hipshift::bench
