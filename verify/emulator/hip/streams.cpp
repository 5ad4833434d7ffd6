#include "verify/emulator/hip/api.h"

#include <algorithm>

namespace hipshift::emu {
namespace {

using Streams = Handles<hipStream_t, Stream>;

constexpr int lowestPriority = 1;
constexpr int highestPriority = -1;

void requireReached(const std::vector<Marker> &markers) {
  require(std::ranges::all_of(markers, &Marker::isReached), hipErrorNotReady);
}

void joinCapture(Stream &stream, const std::shared_ptr<Capture> &capture, const Event &event) {
  require(!stream.capture || stream.capture == capture, hipErrorStreamCaptureMerge);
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

Stream &streamOf(hipStream_t handle) {
  if (handle == nullptr || handle == hipStreamLegacy)
    return Stream::nullStream(currentDevice());
  if (handle != hipStreamPerThread)
    return *Streams::get(handle);
  thread_local std::map<int, std::shared_ptr<Stream>> perThread;
  std::shared_ptr<Stream> &stream = perThread[currentDevice()];
  if (!stream)
    stream = Stream::create(currentDevice(), true);
  return *stream;
}

Stream &uncapturedStream(hipStream_t handle) {
  Stream &stream = streamOf(handle);
  if (stream.capture)
    stream.capture->invalidated = true;
  require(!stream.capture, hipErrorStreamCaptureUnsupported);
  return stream;
}

Operation hostOperation(const hipHostNodeParams &parameters) {
  require(parameters.fn != nullptr);
  return Operation::running(
      hipGraphNodeTypeHost, [parameters] { parameters.fn(parameters.userData); }, parameters);
}

extern "C" {

hipError_t hipStreamCreateWithPriority(hipStream_t *handle, unsigned flags, int priority) {
  return api([&] {
    require(flags == hipStreamDefault || flags == hipStreamNonBlocking);
    const std::shared_ptr<Stream> stream = Stream::create(currentDevice(), flags == hipStreamDefault);
    stream->priority = std::clamp(priority, highestPriority, lowestPriority);
    give(handle, Streams::add(stream));
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}
hipError_t hipStreamCreate(hipStream_t *stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }
hipError_t hipStreamDestroy(hipStream_t stream) {
  return api([&] { Streams::remove(stream); });
}
hipError_t hipStreamSynchronize(hipStream_t stream) {
  return api([&] { uncapturedStream(stream).synchronize(); });
}
hipError_t hipStreamQuery(hipStream_t stream) {
  return api([&] { requireReached(uncapturedStream(stream).unfinished()); });
}
hipError_t hipStreamGetFlags(hipStream_t stream, unsigned *flags) {
  return api([&] { give(flags, streamOf(stream).blocking ? hipStreamDefault : hipStreamNonBlocking); });
}
hipError_t hipStreamGetPriority(hipStream_t stream, int *priority) {
  return api([&] { give(priority, streamOf(stream).priority); });
}
hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t *device) {
  return api([&] { give(device, streamOf(stream).device); });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

hipError_t hipDeviceGetStreamPriorityRange(int *lowest, int *highest) {
  if (lowest != nullptr)
    *lowest = lowestPriority;
  if (highest != nullptr)
    *highest = highestPriority;
  return remember(hipSuccess);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data,
                                unsigned flags) {
  return api([&] {
    require(callback != nullptr && flags == 0);
    uncapturedStream(stream).enqueue([=] { callback(stream, hipSuccess, data); });
  });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) {
  return api([&] { submit(streamOf(stream), hostOperation({function, data})); });
}

hipError_t hipStreamWaitEvent(hipStream_t handle, hipEvent_t eventHandle, unsigned flags) {
  return api([&] {
    require(flags == 0);
    const std::shared_ptr<Event> event = Events::get(eventHandle);
    Stream &stream = streamOf(handle);
    if (const std::shared_ptr<Capture> capture = event->capture.lock()) {
      joinCapture(stream, capture, *event);
    } else if (event->marker.stream) {
      require(!stream.capture, hipErrorStreamCaptureIsolation);
      stream.enqueue({}, {event->marker});
    }
  });
}

hipError_t hipEventCreateWithFlags(hipEvent_t *handle, unsigned flags) {
  return api([&] {
    const auto event = std::make_shared<Event>();
    event->flags = flags;
    give(handle, Events::add(event));
  });
}

hipError_t hipEventCreate(hipEvent_t *event) { return hipEventCreateWithFlags(event, hipEventDefault); }
hipError_t hipEventDestroy(hipEvent_t event) {
  return api([&] { Events::remove(event); });
}
hipError_t hipEventSynchronize(hipEvent_t event) {
  return api([&] { Events::get(event)->marker.wait(); });
}
hipError_t hipEventQuery(hipEvent_t event) {
  return api([&] { requireReached({Events::get(event)->marker}); });
}

hipError_t hipEventRecord(hipEvent_t eventHandle, hipStream_t handle) {
  return api([&] {
    const std::shared_ptr<Event> event = Events::get(eventHandle);
    Stream &stream = streamOf(handle);
    event->capture = stream.capture;
    event->captureTail = stream.captureTail;
    if (!stream.capture)
      event->record(stream);
  });
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t startHandle, hipEvent_t stopHandle) {
  return api([&] {
    const std::shared_ptr<Event> start = Events::get(startHandle);
    const std::shared_ptr<Event> stop = Events::get(stopHandle);
    require(start->time && stop->time && ((start->flags | stop->flags) & hipEventDisableTiming) == 0,
            hipErrorInvalidHandle);
    requireReached({start->marker, stop->marker});
    give(milliseconds, std::chrono::duration<float, std::milli>(*stop->time - *start->time).count());
  });
}
}

} // namespace hipshift::emu
