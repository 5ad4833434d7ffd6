#pragma once

namespace hipshift::cli {

/// Parses the arguments, runs the command, and returns its exit status.
int runCommandLine(int argc, char **argv);

} // namespace hipshift::cli
