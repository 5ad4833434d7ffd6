#pragma once

#include <string_view>

// How the harness and the emulator inside the program's process talk: environment variables in, files out.
namespace hipshift::emulator::protocol {

inline constexpr const char *chip = "HIPSHIFT_EMU_CHIP";
inline constexpr const char *devices = "HIPSHIFT_EMU_DEVICES";
/// "0" turns the memory checks off.
inline constexpr const char *memoryChecks = "HIPSHIFT_EMU_MEMORY_CHECKS";
/// "1" keeps a wavefront in step at every access to shared memory.
inline constexpr const char *lockstep = "HIPSHIFT_EMU_LOCKSTEP";
/// "1" runs the blocks one after another in the program's own kernels, where their order can show.
inline constexpr const char *repeatable = "HIPSHIFT_EMU_REPEATABLE";
/// "1" copies the result of a launch that repeats an earlier one on the same memory.
inline constexpr const char *reuse = "HIPSHIFT_EMU_REUSE";
/// "1" leaves fresh allocations zero, where they would hold poison.
inline constexpr const char *zeroedMemory = "HIPSHIFT_EMU_ZEROED_MEMORY";
inline constexpr const char *threads = "HIPSHIFT_EMU_THREADS";
/// After this many seconds the emulator says where its kernels are; the harness ends the program just after.
inline constexpr const char *seconds = "HIPSHIFT_EMU_SECONDS";
/// The file that receives one of the words below, a space and the message, when the emulator stops the
/// program.
inline constexpr const char *verdictFile = "HIPSHIFT_EMU_VERDICT";

/// The file that the emulator rewrites every few seconds with a sentence on where its time goes.
inline constexpr const char *progressFile = "HIPSHIFT_EMU_PROGRESS";

/// The file to which the emulator adds what observations.h describes. Kernels then note which lines they run.
inline constexpr const char *observationsFile = "HIPSHIFT_EMU_OBSERVATIONS";
/// One of `Races`.
inline constexpr const char *races = "HIPSHIFT_EMU_RACES";
/// A seed for the order of blocks and wavefronts: 0 for the grid's order, and 1 for its reverse.
inline constexpr const char *schedule = "HIPSHIFT_EMU_SCHEDULE";
/// One of `Pace`. The tracer reads it too, for the host's clocks.
inline constexpr const char *pace = "HIPSHIFT_CLOCK_PACE";

/// One of `Simd`.
inline constexpr const char *simd = "HIPSHIFT_EMU_SIMD";

enum class Simd {
  Never,
  WhereFaster,
  /// For tests: one version from the first group on.
  AlwaysNarrow,
  AlwaysWide,
};

enum class Races {
  Off,
  /// Kernels are compiled as for `Watched`, so that one compilation serves all the runs.
  Idle,
  Watched,
};

enum class Pace {
  Real,
  /// Clocks count what the program does, so every run reads the same times.
  Steady,
  /// As `Steady`, with other times.
  Changed,
};

inline constexpr std::string_view fault = "fault";
inline constexpr std::string_view unsupported = "unsupported";

inline constexpr int mostDevices = 16;

} // namespace hipshift::emulator::protocol
