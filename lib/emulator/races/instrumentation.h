#pragma once

#include "lib/emulator/checks/accesses.h"

namespace hipshift::emulator {

/// Makes the function report these accesses, and its fences, while its group has an observer.
void addRaceReports(llvm::Function &function, const std::vector<Access> &accesses);

} // namespace hipshift::emulator
