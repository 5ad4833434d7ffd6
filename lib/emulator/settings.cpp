#include "lib/emulator/settings.h"

#include "lib/support/parallel.h"
#include "lib/support/text.h"

namespace hipshift::emulator {
namespace {

double numberFrom(const char *variable, double otherwise) {
  const std::string text = environmentVariable(variable);
  return text.empty() ? otherwise : std::strtod(text.c_str(), nullptr);
}

struct EnvironmentSettings : Settings {
  EnvironmentSettings() {
    constexpr double mostThreads = 1024;
    chip = environmentVariable(protocol::chip);
    devices =
        static_cast<int>(std::clamp<double>(numberFrom(protocol::devices, 1), 1, protocol::mostDevices));
    memoryChecks = numberFrom(protocol::memoryChecks, 1) != 0;
    zeroedMemory = numberFrom(protocol::zeroedMemory, 0) != 0;
    lockstep = numberFrom(protocol::lockstep, 0) != 0;
    repeatable = numberFrom(protocol::repeatable, 0) != 0;
    reusesLaunches = numberFrom(protocol::reuse, 0) != 0;
    threads =
        static_cast<unsigned>(std::clamp(numberFrom(protocol::threads, availableCores()), 1.0, mostThreads));
    seconds = numberFrom(protocol::seconds, 0);
    observationsFile = environmentVariable(protocol::observationsFile);
    races = static_cast<protocol::Races>(std::clamp(numberFrom(protocol::races, 0), 0.0, 2.0));
    schedule = static_cast<unsigned>(std::clamp(numberFrom(protocol::schedule, 0), 0.0, 1e9));
    simd = static_cast<protocol::Simd>(std::clamp(numberFrom(protocol::simd, 1), 0.0, 3.0));
    pace = static_cast<protocol::Pace>(std::clamp(numberFrom(protocol::pace, 0), 0.0, 2.0));
  }
};

} // namespace

const Settings &settings() { return immortal<EnvironmentSettings>(); }

} // namespace hipshift::emulator
