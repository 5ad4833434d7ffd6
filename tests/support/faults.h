#pragma once

#include "tests/support/workspace.h"

namespace hipshift::test {

/// One of the faults of a program whose argument chooses it. The line has a comment with the kernel's name.
struct Fault {
  const char *argument;
  const char *kernel;
  const char *message;
  const char *thread;
  int status = 134;
};

/// Checks that an emulator's report names the fault, the kernel, the line of `source` and the thread.
void expectReport(const ProcessResult &result, const Fault &fault, const fs::path &source);

} // namespace hipshift::test
