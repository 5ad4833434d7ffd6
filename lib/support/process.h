#pragma once

#include "lib/support/files.h"

#include <map>
#include <string>
#include <vector>

namespace hipshift {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments &second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct Command {
  Arguments arguments;
  fs::path folder{};
  /// Set on top of this process's environment.
  std::map<std::string, std::string> environment{};
  double secondsAllowed = 1800;
  /// For each of stdout and stderr.
  std::size_t outputBytesAllowed = std::size_t{64} << 20;
  /// Also pass the output on as it comes, and hand over stdin unless it is a terminal.
  bool attached = false;
  /// Give it all of stdin, also if an earlier command has read that.
  bool replaysInput = false;
  /// A file to read instead of stdin.
  fs::path input{};
};

enum class Ending { Exited, Signalled, TimedOut, TooMuchOutput };

struct ProcessResult {
  Ending ending = Ending::Exited;
  /// As a shell reports it: 128 plus the number of a fatal signal, and 124 when a limit ended the process.
  int status = 0;
  double seconds = 0;
  std::string out;
  std::string err;

  [[nodiscard]] bool succeeded() const { return ending == Ending::Exited && status == 0; }
  /// Completes "the program ...", as in "crashed with signal 11 (Segmentation fault)".
  [[nodiscard]] std::string describeEnding() const;
};

/// Runs a command in a process group of its own. Nothing in that group outlives the call, also when this
/// process is interrupted. Throws if the command cannot be started.
ProcessResult runProcess(const Command &command);

/// Replaces this process by a program, which is looked up on PATH. Throws if it cannot be started.
[[noreturn]] void becomeProcess(Arguments arguments);

} // namespace hipshift
