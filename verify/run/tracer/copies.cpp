#include "verify/run/tracer/copies.h"

#include "verify/run/tracer/call.h"

#include <algorithm>
#include <cstring>
#include <memory>

namespace hipshift::run::tracer {
namespace {

using trace::Snapshot;

using Fetch = std::function<void(char *to, const char *from, std::size_t bytes)>;

using Task = std::function<void()>;

void runInTurn(const Runtime &runtime, Stream stream, Task work) {
  const auto run = +[](void *task) { (*std::unique_ptr<Task>(static_cast<Task *>(task)))(); };
  auto *task = new Task(std::move(work));
  if (!runtime.call("LaunchHostFunc", stream, run, task)) {
    delete task;
    output().stop("an asynchronous copy could not be followed");
  }
}

const char *rowOf(const Copy::End &rows, Triple extent, std::size_t row) {
  return static_cast<const char *>(rows.start) + rows.offset + row / extent.y * rows.slicePitch +
         row % extent.y * rows.pitch;
}

void record(Snapshot snapshot, const Copy::End &rows, Triple extent, const Fetch &fetch) {
  std::size_t done = 0;
  snapshot.contents = output().store(extent.x * extent.y * extent.z, [&](char *block, std::size_t room) {
    while (room > 0) {
      const std::size_t row = done / extent.x;
      const std::size_t column = done % extent.x;
      const std::size_t count = std::min(room, extent.x - column);
      fetch(block, rowOf(rows, extent, row) + column, count);
      block += count;
      room -= count;
      done += count;
    }
  });
  output().add(std::move(snapshot));
}

Copy::End endOf(const PitchedPointer &memory, Triple position) {
  const std::size_t slicePitch = memory.pitch * memory.height;
  return {memory.start, position.z * slicePitch + position.y * memory.pitch + position.x, memory.pitch,
          slicePitch};
}

} // namespace

Copy Copy::of(const Copy3D &parameters) {
  const Triple &extent = parameters.extent;
  return {endOf(parameters.to, parameters.toPosition),
          endOf(parameters.from, parameters.fromPosition),
          {extent.x, std::max<std::size_t>(extent.y, 1), std::max<std::size_t>(extent.z, 1)},
          parameters.direction};
}

void recordFromHost(Snapshot snapshot, const Copy::End &rows, Triple extent) {
  record(std::move(snapshot), rows, extent,
         [](char *to, const char *from, std::size_t bytes) { std::memcpy(to, from, bytes); });
}

void recordFromDevice(const Runtime &runtime, Stream stream, Snapshot snapshot, const Copy::End &rows,
                      Triple extent) {
  record(std::move(snapshot), rows, extent, [&](char *to, const char *from, std::size_t bytes) {
    if (!runtime.call("MemcpyAsync", to, from, bytes, Direction::Inferred, stream) ||
        !runtime.call("StreamSynchronize", stream))
      output().stop("a buffer could not be read from the device");
  });
}

void recordInTurn(const Runtime &runtime, Stream stream, Snapshot snapshot, const Copy::End &rows,
                  Triple extent) {
  runInTurn(runtime, stream,
            [snapshot = std::move(snapshot), rows, extent] { recordFromHost(snapshot, rows, extent); });
}

void recordUpload(const Runtime &runtime, std::optional<Stream> stream, trace::Upload upload,
                  const Copy::End &rows, Triple extent) {
  if (stream)
    return runInTurn(runtime, *stream,
                     [&runtime, upload, rows, extent] { recordUpload(runtime, {}, upload, rows, extent); });
  for (std::size_t row = 0; row < extent.y * extent.z; ++row)
    upload.checksum =
        trace::checksumOf(trace::newestFormat, {rowOf(rows, extent, row), extent.x}, upload.checksum);
  output().add(upload);
}

} // namespace hipshift::run::tracer
