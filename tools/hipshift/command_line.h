#pragma once

namespace hipshift {

/// Parses the arguments, runs the command, and returns its exit status.
int runCommandLine(int argc, char **argv);

} // namespace hipshift
