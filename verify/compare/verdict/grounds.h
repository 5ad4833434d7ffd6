#pragma once

#include "verify/compare/data/traces.h"

// Works out what a verdict rests on.
namespace hipshift::compare {

/// For a comparison that has its lines, buffers and files.
Basis basisOf(const OpenedTrace &reference, const OpenedTrace &candidate, const CompareOptions &options,
              const Comparison &comparison);

/// Those that fail the candidate come first. `lines` may be null.
std::vector<JudgedHazard> judgeHazards(const record::Record &reference, const record::Record &candidate,
                                       const PortLines *lines);

/// Why nothing that the program's kernels computed was compared; empty if something was, if it has no
/// kernels, or if the records cannot tell.
std::string explainLackOfResults(const OpenedTrace &reference, const Comparison &comparison);

/// Whether the two have kernels, and none in common.
bool areOtherPrograms(const OpenedTrace &reference, const OpenedTrace &candidate);

} // namespace hipshift::compare
