#pragma once

#include "lib/project/project.h"
#include "verify/compare/verdict/judgement.h"

// A port has lines that its original lacks, so `__LINE__` is another number in it.
namespace hipshift::pipeline {

compare::PortLines matchLines(const project::Project &original, const project::Project &ported);

/// Whether a number that differs is a line of the port, where the reference has that line's original.
bool mayComeFromLineNumbers(const compare::Judgement &judgement, const compare::PortLines &lines);

/// Gives each line of a copy of the port its original's number, by `#line`.
void restoreLineNumbers(const fs::path &copy, const compare::PortLines &lines);

} // namespace hipshift::pipeline
