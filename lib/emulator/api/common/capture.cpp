#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/api/common/graph_handles.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>
#include <utility>

namespace hipshift::emulator {
namespace {

/// Whether the stream on which a capture began has waited for all the work of the others.
bool isJoined(const Capture &capture) {
  std::vector<const Node *> pending(capture.streams.front()->captureTail.begin(),
                                    capture.streams.front()->captureTail.end());
  if (vendor::isRocm)
    pending.insert(pending.end(), capture.released.begin(), capture.released.end());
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

GPU(StreamCaptureStatus) statusOf(const Stream &stream) {
  if (&stream == &Stream::nullStream(stream.device))
    requireNoBlockingCapture();
  if (!stream.capture)
    return GPU(StreamCaptureStatusNone);
  return stream.capture->invalidated ? GPU(StreamCaptureStatusInvalidated) : GPU(StreamCaptureStatusActive);
}

} // namespace

Result describeCapture(GPU(Stream_t) handle, GPU(StreamCaptureStatus) *status, unsigned long long *id,
                       GPU(Graph_t) *graph,
                       const GPU(GraphNode_t) **dependencies, size_t *count) {
  return api([&] {
    require(status != nullptr);
    const Stream &stream = streamOf(handle);
    give(status, statusOf(stream));
    if (!stream.capture)
      return;
    giveIfAsked(id, stream.capture->id);
    giveIfAsked(graph, Graphs::add(stream.capture->graph));
    giveIfAsked(dependencies, reinterpret_cast<const GPU(GraphNode_t) *>(stream.captureTail.data()));
    giveIfAsked(count, stream.captureTail.size());
  });
}

Result changeCaptureTail(GPU(Stream_t) handle, GPU(GraphNode_t) *dependencies, size_t count, unsigned flags) {
  return api([&] {
    Stream &stream = streamOf(handle);
    require(stream.capture != nullptr, GPU(ErrorIllegalState));
    const std::vector<Node *> nodes = nodesOf(*stream.capture->graph, dependencies, count);
    requireOnRocm(flags <= GPU(StreamSetCaptureDependencies));
    if (flags == GPU(StreamSetCaptureDependencies))
      std::ranges::copy(std::exchange(stream.captureTail, {}), std::back_inserter(stream.capture->released));
    stream.captureTail.insert(stream.captureTail.end(), nodes.begin(), nodes.end());
  });
}

extern "C" {

Result GPU(StreamBeginCapture)(GPU(Stream_t) handle, GPU(StreamCaptureMode) mode) {
  return api([&] {
    static std::atomic<std::uint64_t> captures = 0;
    require(handle != nullptr && handle != GPU(StreamLegacy), GPU(ErrorStreamCaptureUnsupported));
    Stream &stream = streamOf(handle);
    requireOnRocm(isUpTo(mode, GPU(StreamCaptureModeRelaxed)));
    require(!stream.capture, GPU(ErrorIllegalState));
    stream.capture = std::make_shared<Capture>(++captures, std::make_shared<Graph>(stream.device),
                                               std::vector{stream.shared_from_this()}, mode,
                                               std::this_thread::get_id(), stream.blocking);
    noteCapture(stream.capture);
    stream.captureTail.clear();
  });
}

Result GPU(StreamEndCapture)(GPU(Stream_t) handle, GPU(Graph_t) *graph) {
  return api([&] {
    require(graph != nullptr || vendor::isRocm);
    giveIfAsked(graph, nullptr);
    const std::shared_ptr<Capture> capture = streamOf(handle).capture;
    require(capture != nullptr, GPU(ErrorIllegalState));
    require(capture->streams.front().get() == &streamOf(handle), GPU(ErrorStreamCaptureUnmatched));
    requireOnRocm(capture->mode == GPU(StreamCaptureModeRelaxed) || capture->thread == std::this_thread::get_id(),
                  GPU(ErrorStreamCaptureWrongThread));
    const bool joined = isJoined(*capture);
    for (const std::shared_ptr<Stream> &stream : std::exchange(capture->streams, {}))
      stream->capture.reset();
    require(!capture->invalidated, GPU(ErrorStreamCaptureInvalidated));
    require(joined, GPU(ErrorStreamCaptureUnjoined));
    giveIfAsked(graph, Graphs::add(capture->graph));
  });
}

Result GPU(StreamIsCapturing)(GPU(Stream_t) stream, GPU(StreamCaptureStatus) *status) {
  return describeCapture(stream, status, nullptr, nullptr, nullptr, nullptr);
}

Result GPU(ThreadExchangeStreamCaptureMode)(GPU(StreamCaptureMode) *mode) {
  return api([&] {
    require(mode != nullptr);
    requireOnRocm(isUpTo(*mode, GPU(StreamCaptureModeRelaxed)));
    std::swap(*mode, captureModeOfThread());
  });
}
}

} // namespace hipshift::emulator
