#pragma once

#include "verify/compare/verdict/program_result.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::verify_report {

/// The device functions that a comparison's wrong values and races lead to, CUDA beside HIP, as `sources` in
/// report.json. There are none without the sources, as when two records are compared.
nlohmann::json kernelSourcesJson(const compare::Comparison &results, const record::Record &candidate,
                                 const compare::PortLines *port);

} // namespace hipshift::verify_report
