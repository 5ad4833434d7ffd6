#include "verify/emulator/hip/graph_handles.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

namespace hipshift::emu {
namespace {

/// Whether the stream on which a capture began has waited for all the work of the others.
bool isJoined(const Capture &capture) {
  std::vector<const Node *> pending(capture.streams.front()->captureTail.begin(),
                                    capture.streams.front()->captureTail.end());
  std::set<const Node *> awaited;
  while (!pending.empty()) {
    const Node *node = pending.back();
    pending.pop_back();
    if (awaited.insert(node).second)
      pending.insert(pending.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return std::ranges::all_of(capture.streams, [&](const std::shared_ptr<Stream> &stream) {
    return std::ranges::all_of(stream->captureTail, [&](const Node *node) { return awaited.contains(node); });
  });
}

hipStreamCaptureStatus statusOf(const Stream &stream) {
  if (!stream.capture)
    return hipStreamCaptureStatusNone;
  return stream.capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
}

template <class T, class Value> void giveIfAsked(T *out, Value value) {
  if (out != nullptr)
    *out = value;
}

} // namespace

extern "C" {

hipError_t hipStreamBeginCapture(hipStream_t handle, hipStreamCaptureMode) {
  return api([&] {
    static std::atomic<std::uint64_t> captures = 0;
    require(handle != nullptr && handle != hipStreamLegacy, hipErrorStreamCaptureUnsupported);
    Stream &stream = streamOf(handle);
    require(!stream.capture, hipErrorIllegalState);
    stream.capture = std::make_shared<Capture>(++captures, std::make_shared<Graph>(),
                                               std::vector{stream.shared_from_this()});
    stream.captureTail.clear();
  });
}

hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t *graph) {
  return api([&] {
    give(graph, nullptr);
    const std::shared_ptr<Capture> capture = streamOf(handle).capture;
    require(capture != nullptr, hipErrorIllegalState);
    require(capture->streams.front().get() == &streamOf(handle), hipErrorStreamCaptureUnmatched);
    const bool joined = isJoined(*capture);
    for (const std::shared_ptr<Stream> &stream : std::exchange(capture->streams, {}))
      stream->capture.reset();
    require(!capture->invalidated, hipErrorStreamCaptureInvalidated);
    require(joined, hipErrorStreamCaptureUnjoined);
    *graph = Graphs::add(capture->graph);
  });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) {
  return api([&] { give(status, statusOf(streamOf(stream))); });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t handle, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **dependencies, size_t *count) {
  return api([&] {
    const Stream &stream = streamOf(handle);
    give(status, statusOf(stream));
    if (!stream.capture)
      return;
    giveIfAsked(id, stream.capture->id);
    giveIfAsked(graph, Graphs::add(stream.capture->graph));
    giveIfAsked(dependencies, reinterpret_cast<const hipGraphNode_t *>(stream.captureTail.data()));
    giveIfAsked(count, stream.captureTail.size());
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                                   unsigned long long *id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, nullptr, nullptr, nullptr);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t handle, hipGraphNode_t *dependencies, size_t count,
                                              unsigned flags) {
  return api([&] {
    Stream &stream = streamOf(handle);
    require(stream.capture != nullptr, hipErrorIllegalState);
    const std::vector<Node *> nodes = nodesOf(*stream.capture->graph, dependencies, count);
    if (flags == hipStreamSetCaptureDependencies)
      stream.captureTail.clear();
    stream.captureTail.insert(stream.captureTail.end(), nodes.begin(), nodes.end());
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  return api([&] {
    thread_local hipStreamCaptureMode current = hipStreamCaptureModeGlobal;
    require(mode != nullptr);
    std::swap(*mode, current);
  });
}
}

} // namespace hipshift::emu
