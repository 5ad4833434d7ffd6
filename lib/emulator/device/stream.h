#pragma once

#include "lib/emulator/races/stream_order.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace hipshift::emulator {

class Stream;
struct Capture;
struct Node;

/// A point in a stream, reached when all the work before it has finished.
struct Marker {
  std::shared_ptr<Stream> stream;
  std::uint64_t position = 0;
  /// What the host learns when it sees the marker reached, for the race checks.
  WorkPointer work{};

  [[nodiscard]] bool isReached() const;
  /// Blocks the host.
  void wait() const;
};

/// Runs work in order on a thread of its own, so that a kernel can wait for the host or for another stream.
class Stream : public std::enable_shared_from_this<Stream> {
public:
  Stream(int device, StreamOrder::Role role);

  /// A blocking stream and its device's null stream wait for each other.
  static std::shared_ptr<Stream> create(int device, bool blocking);
  static Stream &nullStream(int device);
  /// Blocks the host until all the device's streams have finished what they hold now.
  static void synchronize(int device);

  /// The work starts after the stream's earlier work and after `others`.
  Marker enqueue(std::function<void()> work, std::vector<Marker> others = {});
  /// The work that synchronising waits for: the stream's own, and for the null stream the blocking streams'
  /// too.
  [[nodiscard]] std::vector<Marker> unfinished();
  void synchronize();

  const int device;
  const bool blocking;
  const std::uint64_t id;
  int priority = 0;
  /// How the program has asked the host to wait, in the API's terms. It changes nothing here.
  std::optional<int> waitPolicy;
  /// While the stream is captured: the capture, and the nodes that its next operation depends on.
  std::shared_ptr<Capture> capture;
  std::vector<Node *> captureTail;

private:
  friend Marker;

  struct Item {
    std::function<void()> work;
    std::vector<Marker> others;
    WorkPointer order;
  };

  [[nodiscard]] Marker tail();
  /// What the next work would have to wait for.
  [[nodiscard]] std::vector<Marker> pending();
  void waitUntil(std::uint64_t position);
  /// Keeps the host until the work is done, or turns out to be of a kind that may wait for the host.
  void holdHost(std::uint64_t position);
  void serve();

  StreamOrder order_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::condition_variable progressed_;
  std::deque<Item> queue_;
  std::uint64_t submitted_ = 0;
  std::uint64_t completed_ = 0;
  bool hasThread_ = false;
};

struct Event {
  unsigned flags = 0;
  int device = 0;
  /// Null until it is recorded.
  Marker marker;
  std::shared_ptr<std::chrono::steady_clock::time_point> time;
  /// If it was last recorded in a captured stream: that stream's state then.
  std::weak_ptr<Capture> capture;
  std::vector<Node *> captureTail;

  void record(Stream &stream);
};

} // namespace hipshift::emulator
