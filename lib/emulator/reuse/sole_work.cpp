#include "lib/emulator/reuse/sole_work.h"

#include "lib/emulator/settings.h"

#include <atomic>

namespace hipshift::emulator {
namespace {

struct WorkUnderWay {
  std::mutex starting;
  std::atomic<int> count = 0;
};

} // namespace

StreamWork::StreamWork() {
  const std::scoped_lock lock(immortal<WorkUnderWay>().starting);
  ++immortal<WorkUnderWay>().count;
}

StreamWork::~StreamWork() { --immortal<WorkUnderWay>().count; }

std::unique_lock<std::mutex> tryWorkingAlone() {
  std::unique_lock lock(immortal<WorkUnderWay>().starting);
  if (immortal<WorkUnderWay>().count > 1)
    lock.unlock();
  return lock;
}

} // namespace hipshift::emulator
