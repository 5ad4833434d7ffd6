#pragma once

#include <mutex>

namespace hipshift::emulator {

/// Lives for as long as a stream does one piece of work. Only such work changes the devices' own memory.
class StreamWork {
public:
  StreamWork();
  StreamWork(const StreamWork &) = delete;
  StreamWork &operator=(const StreamWork &) = delete;
  ~StreamWork();
};

/// For a caller inside a StreamWork. If no other is under way, the lock is held, and keeps others from
/// starting.
std::unique_lock<std::mutex> tryWorkingAlone();

} // namespace hipshift::emulator
