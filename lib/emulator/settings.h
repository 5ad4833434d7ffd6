#pragma once

#include "lib/emulator/protocol/protocol.h"

#include <string>

namespace hipshift::emulator {

struct Settings {
  std::string chip;
  int devices = 1;
  bool memoryChecks = true;
  bool lockstep = false;
  bool zeroedMemory = false;
  bool repeatable = false;
  bool reusesLaunches = false;
  unsigned threads = 1;
  /// 0 for no limit.
  double seconds = 0;
  /// Empty if nobody asks for observations.
  std::string observationsFile;
  protocol::Races races = protocol::Races::Off;
  unsigned schedule = 0;
  protocol::Simd simd = protocol::Simd::WhereFaster;
  protocol::Pace pace = protocol::Pace::Real;

  [[nodiscard]] bool watchesRaces() const { return races == protocol::Races::Watched; }
};

/// From the environment, as protocol.h describes it.
const Settings &settings();

/// An object that is never destroyed, because device threads and the program's own destructors outlive
/// statics.
template <class T> T &immortal() {
  static T &instance = *new T;
  return instance;
}

} // namespace hipshift::emulator
