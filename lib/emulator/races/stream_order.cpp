#include "lib/emulator/races/stream_order.h"

#include "lib/emulator/memory/memory.h"
#include "lib/emulator/observed.h"
#include "lib/emulator/races/host_guard.h"
#include "lib/emulator/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

namespace hipshift::emulator {
namespace {

using Spans = std::vector<Footprint::Span>;

/// How much of each stream's past is kept.
constexpr std::size_t mostRemembered = 32;
constexpr std::int64_t mostComparedSpans = 200'000'000;

struct Done {
  WorkPointer work;
  std::shared_ptr<const Footprint> footprint;
};

struct Streams {
  struct Device {
    StreamClock all;
    StreamClock null;
    /// With the null stream's.
    StreamClock blocking;
  };

  std::mutex mutex;
  std::uint64_t workMade = 0;
  /// A stream that is gone leaves its slot to a new one, which then seems to come after it.
  std::deque<std::size_t> freeSlots;
  std::vector<std::deque<Done>> done;
  StreamClock host;
  std::map<int, Device> devices;
  std::int64_t comparedSpans = 0;
};

void join(StreamClock &into, const StreamClock &other) {
  into.resize(std::max(into.size(), other.size()));
  std::ranges::transform(other, into, into.begin(),
                         [](auto first, auto second) { return std::max(first, second); });
}

/// The parties of the first two spans that overlap.
std::optional<std::pair<std::size_t, std::size_t>> firstOverlap(const Spans &left, const Spans &right) {
  auto one = left.begin();
  auto other = right.begin();
  while (one != left.end() && other != right.end()) {
    if (one->begin < other->end && other->begin < one->end && !(one->isAtomic && other->isAtomic))
      return std::pair(one->party, other->party);
    ++(one->end < other->end ? one : other);
  }
  return std::nullopt;
}

void reportOverlaps(const Footprint &earlier, const Footprint &later) {
  for (const auto &overlap :
       {firstOverlap(earlier.writes, later.reads), firstOverlap(earlier.writes, later.writes),
        firstOverlap(earlier.reads, later.writes)})
    if (overlap)
      noteObservation([&](Observations &observations) {
        observations.add(
            {Hazard::Kind::Race, "global", earlier.parties[overlap->first], later.parties[overlap->second]});
      });
}

void hostLearns(const std::function<const StreamClock &(Streams &)> &what) {
  auto &streams = immortal<Streams>();
  std::unique_lock lock(streams.mutex);
  join(streams.host, what(streams));
  const StreamClock known = streams.host;
  lock.unlock();
  releaseHostMemory(known);
}

} // namespace

thread_local WorkPointer currentWork;

StreamOrder::StreamOrder(int device, Role role, std::uint64_t name) : device_(device), role_(role) {
  constexpr std::size_t slotsBeforeReuse = 64;
  if (!settings().watchesRaces())
    return;
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  last_ = {.slot = streams.done.size(), .stream = role == Role::Null ? 0 : name, .clock = {}};
  if (streams.freeSlots.size() < slotsBeforeReuse) {
    streams.done.emplace_back();
  } else {
    last_.slot = streams.freeSlots.front();
    streams.freeSlots.pop_front();
  }
  last_.clock.resize(last_.slot + 1);
}

StreamOrder::~StreamOrder() {
  if (!settings().watchesRaces())
    return;
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  streams.freeSlots.push_back(last_.slot);
}

WorkPointer StreamOrder::add(const std::vector<WorkPointer> &others) {
  if (!settings().watchesRaces())
    return nullptr;
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  Streams::Device &device = streams.devices[device_];
  StreamClock &clock = last_.clock;
  join(clock, streams.host);
  for (const WorkPointer &other : others)
    if (other)
      join(clock, other->clock);
  if (role_ != Role::Independent)
    join(clock, role_ == Role::Null ? device.blocking : device.null);
  clock[last_.slot] = ++streams.workMade;
  join(device.all, clock);
  if (role_ != Role::Independent)
    join(device.blocking, clock);
  if (role_ == Role::Null)
    device.null = clock;
  return std::make_shared<Work>(last_);
}

WorkPointer StreamOrder::latest() const {
  if (!settings().watchesRaces())
    return nullptr;
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  auto work = std::make_shared<Work>(last_);
  if (role_ == Role::Null)
    join(work->clock, streams.devices[device_].blocking);
  return work;
}

void noteHostWait(const WorkPointer &work) {
  if (work)
    hostLearns([&](Streams &) -> const StreamClock & { return work->clock; });
}

void noteHostWaitForDevice(int device) {
  if (settings().watchesRaces())
    hostLearns([&](Streams &streams) -> const StreamClock & { return streams.devices[device].all; });
}

bool needsFootprints() {
  if (!settings().watchesRaces())
    return false;
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  return streams.comparedSpans < mostComparedSpans && (streams.done.size() > 1 || guardsHostMemory());
}

void checkAgainstOtherWork(Footprint footprint) {
  for (Party &party : footprint.parties)
    party.actor =
        currentWork->stream == 0 ? "in the default stream" : fmt::format("in stream {}", currentWork->stream);
  const auto own = std::make_shared<const Footprint>(std::move(footprint));
  guardHostMemory(currentWork, own);
  auto &streams = immortal<Streams>();
  const std::scoped_lock lock(streams.mutex);
  for (const std::deque<Done> &past : streams.done)
    for (auto done = past.rbegin(); done != past.rend() && !done->work->precedes(currentWork->clock);
         ++done) {
      reportOverlaps(*done->footprint, *own);
      for (const Footprint *side : {done->footprint.get(), own.get()})
        streams.comparedSpans += std::ssize(side->reads) + std::ssize(side->writes);
    }
  std::deque<Done> &past = streams.done[currentWork->slot];
  past.push_back({currentWork, own});
  if (past.size() > mostRemembered)
    past.pop_front();
}

} // namespace hipshift::emulator
