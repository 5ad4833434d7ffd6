#include "lib/emulator/observed.h"

#include "lib/emulator/settings.h"

#include <fstream>
#include <mutex>
#include <utility>

namespace hipshift::emulator {
namespace {

struct Observed {
  std::mutex mutex;
  Observations observations;
  std::vector<std::function<void(Observations &)>> atEnd;
};

/// The library is unloaded after the program's own destructors, which may launch kernels.
[[gnu::destructor]] void writeAtUnload() { writeObservations(); }

} // namespace

void noteObservation(const std::function<void(Observations &)> &change) {
  if (settings().observationsFile.empty())
    return;
  auto &observed = immortal<Observed>();
  const std::scoped_lock lock(observed.mutex);
  change(observed.observations);
}

void noteObservationAtEnd(std::function<void(Observations &)> change) {
  noteObservation([&](Observations &) { immortal<Observed>().atEnd.push_back(std::move(change)); });
}

void writeObservations() {
  noteObservation([](Observations &observations) {
    for (const auto &change : immortal<Observed>().atEnd)
      change(observations);
    // In one write, since several processes may share the file.
    std::ofstream file;
    file.rdbuf()->pubsetbuf(nullptr, 0);
    file.open(settings().observationsFile, std::ios::app);
    file << formatObservationLine(std::exchange(observations, {}));
  });
}

} // namespace hipshift::emulator
