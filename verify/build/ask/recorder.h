#pragma once

#include "lib/support/process.h"

// The compiler's side of a recorded build.
namespace hipshift::build {

/// The first argument with which a recording compiler calls hipshift. It is not for users.
inline constexpr std::string_view recorderCommand = "recording-compiler";

enum class Effort {
  /// Leaves empty outputs. A build's own tests of the compiler still run.
  Pretend,
  /// Makes what is not GPU code, for a build that runs a program of its own.
  BuildHostCode,
  Build,
  /// Pretends, after the quick checks that can show a ported command to be wrong.
  CheckCommands,
};

/// The files of a recording's folder.
namespace recording {
inline constexpr std::string_view calls = "calls";
/// Changes when the project gains or loses a source.
inline constexpr std::string_view listing = "listing";
inline constexpr std::string_view emptyObject = "empty.o";
/// Appears when the build tries to run a program that was only pretended.
inline constexpr std::string_view programWasRun = "program-was-run";
} // namespace recording

/// The command of a script that records the calls of `tool`. `real` is empty for one of NVIDIA's that is to
/// do nothing.
Arguments recorderFor(const fs::path &folder, Effort effort, const std::string &tool, const fs::path &real);

/// `arguments` are those after `recorderCommand`. Returns the exit status.
int runRecorder(const Arguments &arguments);

} // namespace hipshift::build
