#pragma once

#include "lib/port/result.h"
#include "verify/compare/verdict/program_result.h"

// The command that follows from a result. It goes to stderr, so that stdout still ends with the result.
namespace hipshift::cli {

/// `written` is where the port stands; empty if it was not written.
void printNextStep(const fs::path &source, const project::Project &project, const port::Port &port,
                   const fs::path &written);

void printNextStep(const compare::ProgramResult &result, const fs::path &report);

/// After `run --record`.
void printNextStep(const fs::path &record);

/// After a command whose report, if one was asked for, shows more than the terminal.
void printNextStepToReport(const fs::path &report);

} // namespace hipshift::cli
