#include "verify/run/tracer/ledger.h"

#include "lib/types/signatures.h"

#include <algorithm>

#include "verify/run/tracer/steady_time.h"
#include "verify/run/tracer/summary.h"
#include <unistd.h>
#include <utility>

namespace hipshift::run::tracer {
namespace {

using trace::Cause;
using trace::Memory;

bool isDefault(Stream stream) {
  return reinterpret_cast<std::uintptr_t>(stream) <= reinterpret_cast<std::uintptr_t>(perThreadStream());
}

void count(std::uint64_t events, std::string_view what) {
  if (events > trace::mostEvents)
    output().stop(
        fmt::format("a run may have {} {}; give the program a smaller input", trace::mostEvents, what));
}

} // namespace

Ledger::Queue Ledger::Queue::of(Stream stream, int device) {
  if (stream == perThreadStream())
    return {stream, device, static_cast<std::uint32_t>(::gettid())};
  return {isDefault(stream) ? nullptr : stream, device, 0};
}

bool Ledger::Queue::isSameAs(const Queue &other) const {
  return isDefault(stream) ? *this == other : stream == other.stream;
}

Triple Ledger::Buffer::extent() const {
  return pitch == 0 ? Triple{bytes, 1, 1} : Triple{allocation.rowBytes, bytes / pitch, 1};
}

std::uint64_t Ledger::Buffer::withoutPadding(std::size_t offset) const {
  return pitch == 0 ? offset : offset / pitch * allocation.rowBytes + offset % pitch;
}

std::shared_ptr<Ledger::Buffer> Ledger::add(Memory memory, const void *start, std::size_t bytes,
                                            std::string name) {
  auto buffer =
      std::make_shared<Buffer>(Buffer{.allocation = {.memory = memory,
                                                     .address = reinterpret_cast<std::uintptr_t>(start),
                                                     .bytes = bytes,
                                                     .name = std::move(name)},
                                      .start = static_cast<const char *>(start),
                                      .bytes = bytes});
  (memory == Memory::Variable || memory == Memory::Unknown ? byHandle_ : byAddress_)[start] = buffer;
  return buffer;
}

void Ledger::announce(Buffer &buffer) {
  if (buffer.allocation.id != 0)
    return;
  count(++allocations_, "allocations");
  buffer.allocation.id = allocations_;
  buffer.allocation.thread = ::gettid();
  output().add(buffer.allocation);
  buffer.launchesCounted = ownLaunchCount_;
  buffer.sequenceCounted = sequence_;
  if (buffer.isShared())
    shared_[allocations_] = byAddress_.at(buffer.start);
}

void Ledger::allocated(Memory memory, const void *start, std::size_t bytes, std::size_t pitch,
                       std::size_t rowBytes) {
  if (start == nullptr || bytes == 0)
    return;
  const std::scoped_lock lock(mutex_);
  Buffer &buffer = *add(memory, start, bytes);
  buffer.pitch = pitch;
  buffer.allocation.rowBytes = rowBytes;
  buffer.allocation.bytes = buffer.withoutPadding(bytes);
  if (memory != Memory::Mapped)
    announce(buffer);
}

void Ledger::freeing(const Call &call, const void *start, std::optional<Stream> stream) {
  std::unique_lock lock(mutex_);
  const auto found = byAddress_.find(start);
  if (found == byAddress_.end())
    return;
  const std::shared_ptr<Buffer> buffer = found->second;
  byAddress_.erase(found);
  for (const void *alias : buffer->aliases)
    byAddress_.erase(alias);
  catchUp(*buffer);
  waiting_.erase(buffer->allocation.id);
  // A library may have written memory that no launch was seen to touch.
  if (shared_.erase(buffer->allocation.id) == 0 || stream || (buffer->wasRecorded && buffer->pending.empty()))
    return;
  lock.unlock();
  const bool isIdle = call.runtime().call("DeviceSynchronize");
  lock.lock();
  if (isIdle)
    recordShared(*buffer);
}

void Ledger::resetting(const Call &call) {
  if (call.runtime().call("DeviceSynchronize"))
    waitedForDevice(call.runtime().device());
  const std::scoped_lock lock(mutex_);
  recordPassedOver();
  // The reset frees memory, which must not be read again.
  byAddress_.clear();
  shared_.clear();
  waiting_.clear();
}

void Ledger::addVariable(const void *symbol, const char *name, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  add(Memory::Variable, symbol, bytes, types::demangled(name))->allocation.address = 0;
}

void Ledger::addManagedVariable(void *const *address, const char *name, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  managedVariables_.push_back({address, types::demangled(name), bytes});
}

void Ledger::findManagedVariables() {
  std::erase_if(managedVariables_, [&](const ManagedVariable &variable) {
    if (*variable.address != nullptr && !byAddress_.contains(*variable.address))
      announce(*add(Memory::Managed, *variable.address, variable.bytes, variable.name));
    return *variable.address != nullptr;
  });
}

void Ledger::addAlias(const void *alias, const void *known) {
  const std::scoped_lock lock(mutex_);
  if (const Place place = find(known); place.buffer) {
    if (const void *start = static_cast<const char *>(alias) - place.offset;
        byAddress_.insert_or_assign(start, place.buffer).second)
      place.buffer->aliases.push_back(start);
    if (place.buffer->allocation.memory == Memory::Variable)
      place.buffer->start = static_cast<const char *>(alias);
    announce(*place.buffer);
  }
}

Ledger::Place Ledger::find(const void *address, std::size_t offset) {
  findManagedVariables();
  if (auto after = byAddress_.upper_bound(address); after != byAddress_.begin()) {
    const auto &[start, buffer] = *--after;
    const std::size_t within =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
    if (within < buffer->bytes)
      return {buffer, within + offset};
  }
  const auto variable = byHandle_.find(address);
  return variable != byHandle_.end() && variable->second->allocation.memory == Memory::Variable
             ? Place{variable->second, offset}
             : Place{};
}

trace::Snapshot Ledger::snapshotOf(Buffer &buffer, Cause cause) {
  announce(buffer);
  count(++snapshots_, "copies from the device");
  buffer.wasRecorded = true;
  catchUp(buffer);
  const bool isReachedOtherwise =
      !buffer.allocation.name.empty() || (!buffer.wasArgument && buffer.writer.number == 0);
  const trace::Dispatch &other = isReachedOtherwise ? lastLaunch_ : lastLibraryLaunch_;
  const bool isDirect = buffer.writer.number >= other.number;
  const Triple extent = buffer.extent();
  return {.allocation = buffer.allocation.id,
          .cause = cause,
          .sequence = ++sequence_,
          .writes = buffer.writes,
          .region = {.rowBytes = extent.x, .rows = extent.y, .rowStride = buffer.allocation.rowBytes},
          .writer = isDirect ? buffer.writer : other,
          .through = isDirect ? buffer.through : trace::Argument{}};
}

void Ledger::recordShared(Buffer &buffer) {
  recordFromHost(snapshotOf(buffer, Cause::Synchronisation), {buffer.start}, buffer.extent());
}

void Ledger::noteTransfer(Buffer &to, Buffer *from) {
  if (to.allocation.id == 0 && from == nullptr)
    return;
  announce(to);
  if (from != nullptr) {
    announce(*from);
    if (from->writer.number != 0) {
      to.writer = from->writer;
      to.through = from->through;
    }
  }
  const std::uint32_t source = from != nullptr ? from->allocation.id : 0;
  if (to.sources.insert(source).second)
    output().add(trace::Transfer{to.allocation.id, source});
}

void Ledger::noteUpload(const Call &call, Buffer &to, const Copy::End &rows, Triple extent,
                        std::optional<Stream> stream) {
  constexpr std::uint64_t mostUploads = 10000;
  if (++uploads_ > mostUploads)
    return;
  announce(to);
  recordUpload(call.runtime(), stream, {to.allocation.id, sequence_}, rows, extent);
}

void Ledger::launching(const Call &call, const KernelCall &launch) {
  const std::scoped_lock lock(mutex_);
  for (const KernelCall::Pointer &pointer : launch.pointers) {
    const std::shared_ptr<Buffer> buffer = find(pointer.value).buffer;
    if (buffer && buffer->allocation.memory == Memory::Managed && !buffer->wasArgument &&
        buffer->pending.empty() && ownLaunches_.empty() && libraryLaunches_.empty())
      noteUpload(call, *buffer, {buffer->start}, buffer->extent(), std::nullopt);
  }
}

void Ledger::copied(const Call &call, const Copy &copy, std::optional<Stream> stream) {
  if (copy.extent.x * copy.extent.y * copy.extent.z == 0 || (stream && call.runtime().captures(*stream)))
    return;
  const Queue queue = Queue::of(stream.value_or(call.stream()), call.runtime().device());
  ++usage.copies;
  passTimeFor(copy.extent.x * copy.extent.y * copy.extent.z / 16);
  std::unique_lock lock(mutex_);
  Place from = find(copy.from.start, copy.from.offset);
  const Place to = find(copy.to.start, copy.to.offset);
  const bool isFromPinned = from.buffer && from.buffer->allocation.memory == Memory::Mapped;
  const bool isFromHost = from.buffer ? isFromPinned : copy.direction == Direction::HostToDevice;
  if (from.buffer && from.buffer->allocation.memory == Memory::Mapped && from.buffer->allocation.id == 0)
    from = {};
  const bool isToHost =
      to.buffer ? to.buffer->allocation.memory == Memory::Mapped
                : copy.direction != Direction::HostToDevice && copy.direction != Direction::DeviceToDevice;
  if (isToHost && !from.buffer && copy.direction == Direction::DeviceToHost) {
    const auto known = byHandle_.find(copy.from.start);
    from = {known != byHandle_.end() ? known->second : add(Memory::Unknown, copy.from.start, 0),
            copy.from.offset};
  }

  if (isToHost && from.buffer) {
    recordCopy(call, copy, from, to.buffer != nullptr, stream, lock);
  } else if (!isToHost && to.buffer) {
    noteTransfer(*to.buffer, from.buffer.get());
    if (from.buffer && to.buffer->isShared()) {
      markPending(*to.buffer, queue, ++sequence_);
      ++to.buffer->writes;
    }
    // Pinned memory may be filled by earlier work of the stream.
    if (isFromHost)
      noteUpload(call, *to.buffer, copy.from, copy.extent, isFromPinned ? stream : std::nullopt);
  }
  if (!stream || isToHost)
    forgetPending();
  // Only a copy to the host is sure to have waited for its stream.
  if (!stream && isToHost)
    settle([&](const Queue &pending, std::uint64_t) { return pending.isSameAs(queue); });
}

void Ledger::recordCopy(const Call &call, Copy copy, const Place &from, bool isPinned,
                        std::optional<Stream> stream, std::unique_lock<std::mutex> &lock) {
  Buffer &buffer = *from.buffer;
  if (buffer.pitch != 0 && copy.extent.x > buffer.allocation.rowBytes && from.offset % buffer.pitch == 0) {
    // The copy takes the padding along.
    if (copy.extent.y * copy.extent.z == 1) {
      copy.extent.y = (copy.extent.x + buffer.pitch - buffer.allocation.rowBytes) / buffer.pitch;
      copy.to.pitch = copy.from.pitch = buffer.pitch;
    }
    copy.extent.x = buffer.allocation.rowBytes;
  }
  trace::Snapshot snapshot = snapshotOf(buffer, Cause::Copy);
  snapshot.region = {buffer.withoutPadding(from.offset), copy.extent.x, copy.extent.y,
                     buffer.withoutPadding(copy.from.pitch), buffer.withoutPadding(copy.from.slicePitch)};
  lock.unlock();
  // Waiting for the stream could hang a program whose kernels wait for the host. But a copy to pageable
  // memory has waited already, and the program may use that memory as soon as the call returns.
  if (stream && isPinned)
    recordInTurn(call.runtime(), *stream, std::move(snapshot), copy.to, copy.extent);
  else if (!stream || call.runtime().call("StreamSynchronize", *stream))
    recordFromHost(std::move(snapshot), copy.to, copy.extent);
  lock.lock();
}

void Ledger::launched(const Call &call, Stream stream, const KernelCall &launch, bool isInGraph) {
  if (call.runtime().captures(stream))
    return;
  const Queue queue = Queue::of(stream, call.runtime().device());
  ++usage.launches;
  passTimeFor(std::uint64_t{launch.grid[0]} * launch.grid[1] * launch.grid[2] * launch.block[0] *
              launch.block[1] * launch.block[2]);
  notePending(stream);
  std::unique_lock lock(mutex_);
  findManagedVariables();
  const auto [kernel, isNew] = kernelIds_.try_emplace(launch.signature, kernelIds_.size() + 1);
  if (isNew)
    output().add(trace::Kernel{kernel->second, *launch.signature});
  lastLaunch_ = {kernel->second, lastLaunch_.number + 1, launch.grid, launch.block};
  const bool isLibrary = types::isLibraryKernel(*launch.signature);
  // A real GPU's trace lacks these, so they are left out of the counts by which snapshots are matched.
  const bool isCall = types::isLibraryCall(*launch.signature);
  if (isLibrary)
    lastLibraryLaunch_ = lastLaunch_;

  trace::Launch event{lastLaunch_};
  std::vector<std::shared_ptr<Buffer>> written;
  for (const auto &[slot, value] : launch.pointers) {
    const auto [buffer, offset] = find(value);
    if (!buffer)
      continue;
    announce(*buffer);
    catchUp(*buffer);
    buffer->wasArgument = buffer->wasArgument || !isCall;
    event.arguments.push_back({slot, buffer->allocation.id, buffer->withoutPadding(offset)});
    if (!slot.isConst && std::ranges::count(written, buffer) == 0) {
      buffer->writer = lastLaunch_;
      buffer->through = event.arguments.back();
      buffer->writes += isCall ? 0 : 1;
      written.push_back(buffer);
    }
  }
  output().add(std::move(event));
  ++sequence_;
  if (!isCall)
    (isLibrary ? libraryLaunches_ : ownLaunches_)[queue] = sequence_;
  ownLaunchCount_ += isLibrary || isCall ? 0 : 1;
  for (const std::shared_ptr<Buffer> &buffer : written) {
    buffer->launchesCounted = ownLaunchCount_;
    markPending(*buffer, queue, sequence_);
  }

  if (mode() != trace::Mode::EveryLaunch || isInGraph)
    return;
  std::vector<trace::Snapshot> snapshots(written.size());
  std::ranges::transform(written, snapshots.begin(),
                         [&](const auto &buffer) { return snapshotOf(*buffer, Cause::Launch); });
  lock.unlock();
  for (std::size_t index = 0; index < written.size(); ++index)
    recordFromDevice(call.runtime(), stream, std::move(snapshots[index]),
                     {written[index]->start, 0, written[index]->pitch}, written[index]->extent());
}

void Ledger::markPending(Buffer &buffer, const Queue &queue, std::uint64_t sequence) {
  if (!shared_.contains(buffer.allocation.id))
    return;
  buffer.pending[queue] = std::max(buffer.pending[queue], sequence);
  waiting_.insert(buffer.allocation.id);
}

void Ledger::catchUp(Buffer &buffer) {
  if (!buffer.isShared())
    return;
  const std::uint64_t launches = ownLaunchCount_ - std::exchange(buffer.launchesCounted, ownLaunchCount_);
  buffer.writes += buffer.isReachedByAll() ? launches : 0;
  for (const Pending *work : {&ownLaunches_, &libraryLaunches_})
    for (const auto &[queue, sequence] : *work)
      if (sequence > buffer.sequenceCounted && (work == &libraryLaunches_ || buffer.isReachedByAll()))
        markPending(buffer, queue, sequence);
  buffer.sequenceCounted = sequence_;
}

bool Ledger::visitsAll() {
  constexpr std::size_t visitsForEachWait = 256;
  // Beyond that, the visits of a whole run grow no faster than its buffers.
  const std::size_t waits = shared_.size() <= visitsForEachWait ? 1 : shared_.size() / 4;
  if (ownLaunches_.empty() && libraryLaunches_.empty())
    return false;
  if (++waitsPassedOver_ >= waits)
    return true;
  [[maybe_unused]] static const int once = std::atexit([] {
    const std::scoped_lock lock(ledger().mutex_);
    ledger().recordPassedOver();
  });
  return false;
}

void Ledger::visitAll() {
  for (const auto &[id, buffer] : shared_)
    catchUp(*buffer);
  ownLaunches_.clear();
  libraryLaunches_.clear();
  waitsPassedOver_ = 0;
}

void Ledger::recordPassedOver() {
  if (waitsPassedOver_ == 0)
    return;
  visitAll();
  settle([](const Queue &, std::uint64_t) { return false; });
}

void Ledger::settle(const std::function<bool(const Queue &, std::uint64_t)> &isDone) {
  forgetPending();
  for (const Pending *work : {&ownLaunches_, &libraryLaunches_})
    for (const auto &[queue, sequence] : *work)
      if (isDone(queue, sequence))
        finishedLaunches_[queue] = std::max(finishedLaunches_[queue], sequence);
  if (visitsAll())
    visitAll();
  for (auto id = waiting_.begin(); id != waiting_.end();) {
    Buffer &buffer = *shared_.at(*id);
    catchUp(buffer);
    std::erase_if(buffer.pending, [&](const auto &work) {
      return isDone(work.first, work.second) || work.second <= finishedLaunches_[work.first];
    });
    if (buffer.pending.empty())
      recordShared(buffer);
    id = buffer.pending.empty() ? waiting_.erase(id) : std::next(id);
  }
}

void Ledger::recordedEvent(const Call &call, const void *event, Stream stream) {
  const Queue queue = Queue::of(stream, call.runtime().device());
  noteEventTime(event);
  notePending(event);
  const std::scoped_lock lock(mutex_);
  events_[event] = {queue, sequence_};
}

void Ledger::waitedForEvent(const void *event) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = events_.find(event); found != events_.end())
    settle([&](const Queue &pending, std::uint64_t sequence) {
      return pending.isSameAs(found->second.first) && sequence <= found->second.second;
    });
}

void Ledger::waitedForStream(Stream stream, int device) {
  const Queue queue = Queue::of(stream, device);
  const std::scoped_lock lock(mutex_);
  settle([&](const Queue &pending, std::uint64_t) { return pending.isSameAs(queue); });
}

void Ledger::waitedForDevice(int device) {
  const std::scoped_lock lock(mutex_);
  settle([&](const Queue &pending, std::uint64_t) { return pending.device == device; });
}

void Ledger::missed(const std::string &what) {
  const std::scoped_lock lock(mutex_);
  if (missed_.insert(what).second)
    output().add(trace::Gap{.what = what, .why = "the tracer does not follow it"});
}

} // namespace hipshift::run::tracer
