#pragma once

#include <atomic>

// Who could still change memory. A spinning kernel hangs only if nobody can.
namespace hipshift::emulator::activity {

/// Device threads that are getting somewhere.
inline std::atomic<int> working = 0;
/// Host threads that are blocked until the device has finished something.
inline std::atomic<int> hostWaiting = 0;
/// Launches and copies that are under way and wait for nobody.
inline std::atomic<int> sureToFinish = 0;

/// Changes a count for as long as it lives.
class Counted {
public:
  explicit Counted(std::atomic<int> &count, int change = 1) : count_(count), change_(change) {
    count_ += change_;
  }
  Counted(const Counted &) = delete;
  Counted &operator=(const Counted &) = delete;
  ~Counted() { count_ -= change_; }

private:
  std::atomic<int> &count_;
  int change_;
};

} // namespace hipshift::emulator::activity
