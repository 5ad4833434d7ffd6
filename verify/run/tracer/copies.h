#pragma once

#include "verify/run/tracer/runtime.h"
#include <optional>

namespace hipshift::run::tracer {

/// Every kind of copy, as slices of rows.
struct Copy {
  struct End {
    /// An address, a variable's symbol or an array's handle.
    const void *start = nullptr;
    std::size_t offset = 0;
    std::size_t pitch = 0;
    std::size_t slicePitch = 0;
  };

  End to{};
  End from{};
  Triple extent{};
  Direction direction = Direction::Inferred;

  static Copy linear(End to, End from, std::size_t bytes, Direction direction) {
    return {to, from, {bytes, 1, 1}, direction};
  }
  static Copy of(const Copy3D &parameters);
};

/// Adds the snapshot to the trace, with the rows at `rows` as its contents.
void recordFromHost(trace::Snapshot snapshot, const Copy::End &rows, Triple extent);
/// The same for rows that the host cannot read.
void recordFromDevice(const Runtime &runtime, Stream stream, trace::Snapshot snapshot, const Copy::End &rows,
                      Triple extent);
/// The same for rows that the work on a stream is yet to fill.
void recordInTurn(const Runtime &runtime, Stream stream, trace::Snapshot snapshot, const Copy::End &rows,
                  Triple extent);

/// Adds the upload to the trace, with the checksum of the rows. With a stream, once its work so far is done.
void recordUpload(const Runtime &runtime, std::optional<Stream> stream, trace::Upload upload,
                  const Copy::End &rows, Triple extent);

} // namespace hipshift::run::tracer
