#include "lib/emulator/protocol/library_services.h"

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/engine/activity.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/observed.h"
#include "lib/emulator/races/stream_order.h"
#include "lib/emulator/stop.h"
#include "lib/types/signatures.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace hipshift::emulator {
namespace {

/// The call that this thread of a stream is in.
struct RunningCall {
  const std::string &name;
  int device;
  std::vector<TouchedRows> touched{};
};
thread_local RunningCall *runningCall = nullptr;

void touchRows(const TouchedRows &rows) {
  if (rows.width == 0 || rows.count == 0)
    return;
  const std::size_t bytes = (rows.count - 1) * rows.pitch + rows.width;
  const std::optional<Allocation> allocation = Memory::instance().find(rows.start);
  const bool isInReach = allocation && allocation->holds(rows.start, bytes) &&
                         (allocation->isOnHost() || (allocation->devices >> runningCall->device & 1U) != 0);
  if (settings().memoryChecks && !isInReach)
    stopAtFault(fmt::format("{}\n  in {}, through {}",
                            describeBadAccess(rows.start, bytes, rows.isWritten, runningCall->device),
                            runningCall->name, rows.name));
  if (settings().watchesRaces())
    runningCall->touched.push_back(rows);
}

Footprint footprintOf(const RunningCall &call) {
  constexpr std::size_t mostSpans = 100000;
  Footprint footprint{.reads = {}, .writes = {}, .parties = {{"read", call.name}, {"write", call.name}}};
  for (const bool writes : {false, true}) {
    std::vector<Footprint::Span> spans;
    for (const TouchedRows &rows : call.touched)
      for (std::size_t row = 0; row < rows.count && rows.isWritten == writes && spans.size() < mostSpans;
           ++row) {
        const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(rows.start) + row * rows.pitch;
        spans.push_back({begin, begin + rows.width, writes ? 1U : 0U});
      }
    std::ranges::sort(spans, {}, &Footprint::Span::begin);
    std::uintptr_t covered = 0;
    for (Footprint::Span span : spans)
      if (span.end > covered) {
        span.begin = std::max(span.begin, std::exchange(covered, span.end));
        footprint.add(writes, span);
      }
  }
  return footprint;
}

void runLibraryCall(const LibraryCall &call, int device) {
  const activity::Counted finishing(activity::sureToFinish, call.meetsOthers ? 0 : 1);
  RunningCall running{call.name, device};
  runningCall = &running;
  call.work();
  runningCall = nullptr;
  if (needsFootprints())
    checkAgainstOtherWork(footprintOf(running));
}

void traceLibraryCall(const LibraryCall &call, void *stream) {
  const auto pointers = std::views::keys(call.arrays);
  const auto spellings = std::views::values(call.arrays);
  const std::vector<const void *> arrays(pointers.begin(), pointers.end());
  hipshiftTraceLibraryCall(
      vendor::isRocm, stream,
      types::libraryCallSignature(call.name, {spellings.begin(), spellings.end()}).c_str(), arrays.data(),
      arrays.size());
}

bool submitLibraryCall(void *handle, LibraryCall given) {
  requireNoCallback();
  const auto call = std::make_shared<const LibraryCall>(std::move(given));
  try {
    Stream &first = workingStream(static_cast<GPU(Stream_t)>(handle));
    const auto issue = [call, handle, id = first.id](Stream &stream) {
      stream.enqueue([call, device = stream.device] { runLibraryCall(*call, device); });
      // A graph may be launched in another stream, whose handle is its address.
      void *const other = &stream == &Stream::nullStream(stream.device) ? nullptr : &stream;
      if (hipshiftTraceLibraryCall != nullptr)
        traceLibraryCall(*call, stream.id == id ? handle : other);
    };
    submit(first, {GPU(GraphNodeTypeKernel), {}, issue});
    return true;
  } catch (const Refusal &) {
    return false;
  }
}

void awaitOthers(const std::function<bool()> &isDone, const char *what) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds patience(10);
  const activity::Counted idle(activity::working, -1);
  for (Clock::time_point hope = Clock::now(); !isDone();
       std::this_thread::sleep_for(std::chrono::microseconds(50))) {
    if (activity::working > 0 || activity::hostWaiting == 0)
      hope = Clock::now();
    else if (Clock::now() - hope > patience)
      stopAtFault(fmt::format("hang: {} on device {} waits for {}, and the host waits for the device",
                              runningCall->name, runningCall->device, what));
  }
}

bool isOnDeviceOnly(const void *address) {
  const std::optional<Allocation> allocation = Memory::instance().find(address);
  return allocation && !allocation->isOnHost();
}

bool canPeekAt(const void *start, std::size_t bytes) {
  const std::optional<Allocation> allocation = Memory::instance().find(start);
  return allocation && allocation->holds(start, bytes) &&
         (!allocation->isOnHost() || !settings().watchesRaces());
}

void noteHostResult() {
  noteObservation([](Observations &observations) { observations.printed = true; });
}

} // namespace

const LibraryServices *hipshiftLibraryServices() {
  static constexpr LibraryServices services{submitLibraryCall, touchRows,        awaitOthers,
                                            isOnDeviceOnly,    canPeekAt,        noteHostResult,
                                            stopAtFault,       stopAtUnsupported};
  return &services;
}

} // namespace hipshift::emulator
