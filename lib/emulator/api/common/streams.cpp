#include "lib/emulator/api/common/api.h"
#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/stop.h"

#include "lib/emulator/races/stream_order.h"
#include <algorithm>
#include <utility>

namespace hipshift::emulator {
namespace {

thread_local bool isInCallback = false;

void runCallback(const std::function<void()> &callback) {
  isInCallback = true;
  callback();
  isInCallback = false;
}

using Streams = Handles<GPU(Stream_t), Stream>;

void requireReached(const std::vector<Marker> &markers) {
  require(std::ranges::all_of(markers, &Marker::isReached), GPU(ErrorNotReady));
  for (const Marker &marker : markers)
    noteHostWait(marker.work);
}

Stream &awaitedStream(GPU(Stream_t) handle) {
  Stream &stream = uncapturedStream(handle);
  if (handle != nullptr && handle != GPU(StreamLegacy))
    requireNoStrictCapture();
  return stream;
}

Marker awaitedMarker(GPU(Event_t) handle) {
  const std::shared_ptr<Event> event = Events::get(handle);
  if (const std::shared_ptr<Capture> capture = event->capture.lock(); capture && vendor::isRocm) {
    capture->invalidated = true;
    throw Refusal{GPU(ErrorCapturedEvent)};
  }
  return event->marker;
}

/// Destroying the stream on which a capture began ends the capture.
void leaveCapture(Stream &stream) {
  if (const std::shared_ptr<Capture> capture = stream.capture;
      capture && capture->streams.front().get() == &stream)
    for (const std::shared_ptr<Stream> &member : std::exchange(capture->streams, {}))
      member->capture.reset();
}

void joinCapture(Stream &stream, const std::shared_ptr<Capture> &capture, const Event &event) {
  require(!stream.capture || stream.capture == capture, GPU(ErrorStreamCaptureMerge));
  if (!stream.capture) {
    stream.capture = capture;
    stream.captureTail.clear();
    capture->streams.push_back(stream.shared_from_this());
  }
  for (Node *node : event.captureTail)
    if (std::ranges::find(stream.captureTail, node) == stream.captureTail.end())
      stream.captureTail.push_back(node);
}

} // namespace

Stream &streamOf(GPU(Stream_t) handle, Result ifUnknown) {
  if (handle == nullptr || handle == GPU(StreamLegacy))
    return Stream::nullStream(currentDevice());
  if (handle != GPU(StreamPerThread))
    return *Streams::get(handle, ifUnknown);
  thread_local std::map<int, std::shared_ptr<Stream>> perThread;
  std::shared_ptr<Stream> &stream = perThread[currentDevice()];
  if (!stream)
    stream = Stream::create(currentDevice(), true);
  return *stream;
}

Stream &workingStream(GPU(Stream_t) handle) {
  Stream &stream = streamOf(handle);
  requireOnRocm(!stream.capture || !stream.capture->invalidated, GPU(ErrorStreamCaptureInvalidated));
  return stream;
}

Stream &uncapturedStream(GPU(Stream_t) handle) {
  Stream &stream = streamOf(handle);
  if (stream.capture)
    stream.capture->invalidated = true;
  require(!stream.capture, GPU(ErrorStreamCaptureUnsupported));
  return stream;
}

void requireNoCallback() {
  if (vendor::callsInCallbacksHang && isInCallback)
    stopAtFault("the program calls the runtime inside a stream callback or host function. CUDA forbids that "
                "too, and on ROCm it can hang: make the call after the stream has been waited for");
}

Operation hostOperation(const GPU(HostNodeParams) &parameters) {
  require(parameters.fn != nullptr);
  return Operation::running(
      GPU(GraphNodeTypeHost), [parameters] { runCallback([&] { parameters.fn(parameters.userData); }); },
      parameters);
}

extern "C" {

Result GPU(StreamCreateWithPriority)(GPU(Stream_t) *handle, unsigned flags, int priority) {
  return api([&] {
    require(flags == GPU(StreamDefault) || flags == GPU(StreamNonBlocking));
    const std::shared_ptr<Stream> stream = Stream::create(currentDevice(), flags == GPU(StreamDefault));
    stream->priority = std::clamp(priority, vendor::highestPriority, vendor::lowestPriority);
    give(handle, Streams::add(stream));
  });
}

Result GPU(StreamCreateWithFlags)(GPU(Stream_t) *stream, unsigned flags) {
  return GPU(StreamCreateWithPriority)(stream, flags, 0);
}
Result GPU(StreamCreate)(GPU(Stream_t) *stream) { return GPU(StreamCreateWithFlags)(stream, GPU(StreamDefault)); }
Result GPU(StreamDestroy)(GPU(Stream_t) stream) {
  return api([&] {
    if (vendor::isRocm && stream != GPU(StreamPerThread))
      leaveCapture(streamOf(stream));
    Streams::remove(stream);
  });
}
Result GPU(StreamSynchronize)(GPU(Stream_t) stream) {
  return api([&] { awaitedStream(stream).synchronize(); });
}
Result GPU(StreamQuery)(GPU(Stream_t) stream) {
  return api([&] { requireReached(awaitedStream(stream).unfinished()); });
}
Result GPU(StreamGetFlags)(GPU(Stream_t) stream, unsigned *flags) {
  return api([&] {
    requireOnRocm(stream != nullptr);
    give(flags, streamOf(stream).blocking ? GPU(StreamDefault) : GPU(StreamNonBlocking));
  });
}
Result GPU(StreamGetPriority)(GPU(Stream_t) stream, int *priority) {
  return api([&] { give(priority, streamOf(stream).priority); });
}
Result GPU(StreamGetDevice)(GPU(Stream_t) stream, int *device) {
  return api([&] { give(device, streamOf(stream).device); });
}

Result GPU(DeviceGetStreamPriorityRange)(int *lowest, int *highest) {
  if (lowest != nullptr)
    *lowest = vendor::lowestPriority;
  if (highest != nullptr)
    *highest = vendor::highestPriority;
  return remember(GPU(Success));
}

Result GPU(StreamAddCallback)(GPU(Stream_t) stream,
                              GPU(StreamCallback_t) callback, void *data, unsigned flags) {
  return api([&] {
    require(callback != nullptr && flags == 0);
    if (stream == nullptr || stream == GPU(StreamLegacy))
      requireNoBlockingCapture();
    uncapturedStream(stream).enqueue([=] { runCallback([&] { callback(stream, GPU(Success), data); }); });
  });
}

Result GPU(LaunchHostFunc)(GPU(Stream_t) stream, GPU(HostFn_t) function, void *data) {
  return api([&] { submit(workingStream(stream), hostOperation({function, data})); });
}

Result GPU(StreamWaitEvent)(GPU(Stream_t) handle, GPU(Event_t) eventHandle, unsigned flags) {
  return api([&] {
    constexpr unsigned external = 1;
    if (vendor::isRocm && flags == external)
      stopAtUnsupported("waiting inside a capture for an event from outside it");
    require(flags == 0);
    const std::shared_ptr<Event> event = Events::get(eventHandle);
    Stream &stream = streamOf(handle);
    if (const std::shared_ptr<Capture> capture = event->capture.lock()) {
      joinCapture(stream, capture, *event);
    } else if (event->marker.stream) {
      require(!stream.capture, GPU(ErrorStreamCaptureIsolation));
      stream.enqueue({}, {event->marker});
    }
  });
}

Result GPU(EventCreateWithFlags)(GPU(Event_t) *handle, unsigned flags) {
  return api([&] {
    require(vendor::areEventFlags(flags) &&
            ((flags & GPU(EventInterprocess)) == 0 || (flags & GPU(EventDisableTiming)) != 0));
    const auto event = std::make_shared<Event>();
    event->flags = flags;
    event->device = currentDevice();
    give(handle, Events::add(event));
  });
}

Result GPU(EventCreate)(GPU(Event_t) *event) { return GPU(EventCreateWithFlags)(event, GPU(EventDefault)); }
Result GPU(EventDestroy)(GPU(Event_t) event) {
  return api([&] { Events::remove(event); });
}
Result GPU(EventSynchronize)(GPU(Event_t) event) {
  return api([&] { awaitedMarker(event).wait(); });
}
Result GPU(EventQuery)(GPU(Event_t) event) {
  return api([&] { requireReached({awaitedMarker(event)}); });
}

Result GPU(EventRecord)(GPU(Event_t) eventHandle, GPU(Stream_t) handle) {
  return api([&] {
    const std::shared_ptr<Event> event = Events::get(eventHandle);
    Stream &stream = streamOf(handle);
    requireOnRocm(stream.capture || stream.device == event->device, GPU(ErrorInvalidResourceHandle));
    event->capture = stream.capture;
    event->captureTail = stream.captureTail;
    if (!stream.capture)
      event->record(stream);
    if (!stream.capture && (event->flags & GPU(EventInterprocess)) != 0)
      static_cast<void>(GPU(EventSynchronize)(eventHandle));
  });
}

Result GPU(EventElapsedTime)(float *milliseconds, GPU(Event_t) startHandle, GPU(Event_t) stopHandle) {
  return api([&] {
    requireOnRocm(milliseconds != nullptr);
    const std::shared_ptr<Event> start = Events::get(startHandle);
    const std::shared_ptr<Event> stop = Events::get(stopHandle);
    require(start->time && stop->time && ((start->flags | stop->flags) & GPU(EventDisableTiming)) == 0,
            GPU(ErrorInvalidResourceHandle));
    requireOnRocm(start->device == stop->device, GPU(ErrorInvalidResourceHandle));
    requireReached({start->marker, stop->marker});
    give(milliseconds, std::chrono::duration<float, std::milli>(*stop->time - *start->time).count());
  });
}
}

} // namespace hipshift::emulator
