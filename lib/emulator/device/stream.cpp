#include "lib/emulator/device/stream.h"

#include "lib/emulator/device_printf.h"
#include "lib/emulator/engine/activity.h"
#include "lib/emulator/reuse/sole_work.h"
#include "lib/emulator/settings.h"

#include "lib/emulator/races/host_guard.h"
#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

namespace hipshift::emulator {
namespace {

/// The host waits when a stream holds this much, as it does for a full hardware queue.
constexpr std::uint64_t longestQueue = 16384;

std::atomic<std::uint64_t> streamsMade = 0;
/// Only the program's own.
std::atomic<std::uint64_t> streamsCreated = 0;

class Registry {
public:
  Registry() : streams_(settings().devices) {
    for (int device = 0; device < settings().devices; ++device)
      streams_[device].push_back(
          nullStreams.emplace_back(std::make_shared<Stream>(device, StreamOrder::Role::Null)));
  }

  void add(const std::shared_ptr<Stream> &stream) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(streams_[stream->device],
                  [](const std::weak_ptr<Stream> &known) { return known.expired(); });
    streams_[stream->device].push_back(stream);
  }

  /// A stream that the program has destroyed lives on until its work is done.
  std::vector<std::shared_ptr<Stream>> streamsOn(int device) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::shared_ptr<Stream>> alive;
    for (const std::weak_ptr<Stream> &known : streams_[device])
      if (std::shared_ptr<Stream> stream = known.lock())
        alive.push_back(std::move(stream));
    return alive;
  }

  std::vector<std::shared_ptr<Stream>> nullStreams;

private:
  std::mutex mutex_;
  std::vector<std::vector<std::weak_ptr<Stream>>> streams_;
};

} // namespace

bool Marker::isReached() const {
  if (!stream)
    return true;
  const std::scoped_lock lock(stream->mutex_);
  return stream->completed_ >= position;
}

void Marker::wait() const {
  const activity::Counted waiting(activity::hostWaiting);
  if (stream)
    stream->waitUntil(position);
  noteHostWait(work);
  releaseDeviceOutput();
}

Stream::Stream(int device, StreamOrder::Role role)
    : device(device), blocking(role != StreamOrder::Role::Independent), id(++streamsMade),
      order_(device, role, role == StreamOrder::Role::Null ? 0 : ++streamsCreated) {}

std::shared_ptr<Stream> Stream::create(int device, bool blocking) {
  auto stream = std::make_shared<Stream>(device, blocking ? StreamOrder::Role::Blocking
                                                          : StreamOrder::Role::Independent);
  immortal<Registry>().add(stream);
  return stream;
}

Stream &Stream::nullStream(int device) { return *immortal<Registry>().nullStreams[device]; }

void Stream::synchronize(int device) {
  for (const std::shared_ptr<Stream> &stream : immortal<Registry>().streamsOn(device))
    stream->tail().wait();
  noteHostWaitForDevice(device);
}

Marker Stream::tail() {
  const std::scoped_lock lock(mutex_);
  return {shared_from_this(), submitted_};
}

std::vector<Marker> Stream::pending() {
  std::vector<Marker> markers = {tail()};
  if (Stream &null = nullStream(device); this == &null) {
    for (const std::shared_ptr<Stream> &other : immortal<Registry>().streamsOn(device))
      if (other->blocking)
        markers.push_back(other->tail());
  } else if (blocking) {
    markers.push_back(null.tail());
  }
  std::erase_if(markers, std::mem_fn(&Marker::isReached));
  return markers;
}

std::vector<Marker> Stream::unfinished() {
  // Taken first, since another thread may add work meanwhile.
  const WorkPointer latest = order_.latest();
  std::vector<Marker> markers = this == &nullStream(device) ? pending() : std::vector{tail()};
  if (latest)
    markers.push_back({nullptr, 0, latest});
  return markers;
}

void Stream::synchronize() {
  std::ranges::for_each(unfinished(), &Marker::wait);
  releaseDeviceOutput();
}

Marker Stream::enqueue(std::function<void()> work, std::vector<Marker> others) {
  if (Marker oldest = tail(); oldest.position > longestQueue) {
    oldest.position -= longestQueue;
    oldest.wait();
  }
  std::vector<WorkPointer> awaited(others.size());
  std::ranges::transform(others, awaited.begin(), &Marker::work);
  std::ranges::move(pending(), std::back_inserter(others));
  const bool holdsHost = openHostMemory();
  std::unique_lock lock(mutex_);
  Marker marker{shared_from_this(), ++submitted_, order_.add(awaited)};
  queue_.push_back({std::move(work), std::move(others), marker.work});
  if (!std::exchange(hasThread_, true))
    std::thread([self = shared_from_this()] { self->serve(); }).detach();
  arrived_.notify_one();
  lock.unlock();
  if (holdsHost)
    holdHost(marker.position);
  return marker;
}

void Stream::holdHost(std::uint64_t position) {
  constexpr std::chrono::milliseconds patience(50);
  std::unique_lock lock(mutex_);
  for (bool isWorthIt = true;
       isWorthIt && !progressed_.wait_for(lock, patience, [&] { return completed_ >= position; });)
    isWorthIt = activity::sureToFinish > 0 || queue_.size() + completed_ == submitted_;
  lock.unlock();
  closeHostMemory();
}

void Stream::waitUntil(std::uint64_t position) {
  std::unique_lock lock(mutex_);
  progressed_.wait(lock, [&] { return completed_ >= position; });
}

void Stream::serve() {
  constexpr std::chrono::milliseconds idlePatience(200);
  std::unique_lock lock(mutex_);
  while (arrived_.wait_for(lock, idlePatience, [this] { return !queue_.empty(); })) {
    Item item = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    for (const Marker &other : item.others)
      if (other.stream)
        other.stream->waitUntil(other.position);
    currentWork = item.order;
    if (const activity::Counted working(activity::working); item.work) {
      const StreamWork underWay;
      item.work();
    }
    noteWorkDone();
    item = {};
    lock.lock();
    ++completed_;
    progressed_.notify_all();
  }
  hasThread_ = false;
}

void Event::record(Stream &stream) {
  capture.reset();
  time = std::make_shared<std::chrono::steady_clock::time_point>();
  marker = stream.enqueue([time = time] { *time = std::chrono::steady_clock::now(); });
}

} // namespace hipshift::emulator
