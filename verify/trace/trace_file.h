#pragma once

#include "lib/support/error.h"
#include "lib/support/files.h"
#include "verify/trace/checksum.h"
#include "verify/trace/trace_encoding.h"
#include "verify/trace/trace_events.h"

#include <functional>
#include <limits>
#include <mutex>
#include <unordered_set>

// A trace is a row of chunks, each with a checksum: events, and the blocks of data that events refer to.
// Equal blocks are stored once.
namespace hipshift::trace {

inline constexpr std::size_t blockBytes = std::size_t{256} << 10;

struct ChunkHeader {
  Kind kind = Kind::Header;
  std::uint32_t process = 0;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

struct Chunk : ChunkHeader {
  /// Where the payload starts in the file.
  std::uint64_t position = 0;
};

class Descriptor {
public:
  Descriptor(const fs::path &file, int flags);
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return descriptor_; }

private:
  int descriptor_;
};

/// Whether the file is empty or starts as a trace of any format does.
bool isTrace(const fs::path &file);

class Reader {
public:
  /// Refuses, by name, a file that is not a trace or comes from a newer hipshift.
  explicit Reader(const fs::path &file);

  [[nodiscard]] const std::string &identity() const { return header_.identity; }
  [[nodiscard]] std::uint64_t format() const { return header_.format; }

  /// Visits the chunks that are whole, and returns where the last of them ends. `from` is where one starts.
  std::uint64_t forEachChunk(const std::function<void(const Chunk &)> &visit, std::uint64_t from = 0) const;

  /// Throws if the payload is not what its checksum says.
  void read(const Chunk &chunk, std::string &payload) const;

  /// The same for equal blocks in traces of any format: the checksum that the newest would give it.
  [[nodiscard]] std::uint64_t nameOfBlock(const Chunk &chunk) const;

  template <class Event> [[nodiscard]] Event event(const Chunk &chunk) const {
    std::string payload;
    read(chunk, payload);
    std::string_view rest = payload;
    Event event;
    try {
      decode(rest, event);
    } catch (const std::out_of_range &error) {
      throw corrupt(error.what());
    }
    return event;
  }

  [[nodiscard]] Error corrupt(std::string_view how) const;

private:
  /// Through a small window, since a run may have millions of small chunks.
  bool readNearby(void *bytes, std::size_t count, std::uint64_t position) const;

  fs::path file_;
  Descriptor descriptor_;
  Header header_;
  mutable std::string window_;
  mutable std::uint64_t windowStart_ = 0;
};

/// Appends to a trace. Several threads may share a writer, and several processes a file. Once the file is
/// at its limit or the disk is full, it gets a gap that says so, and then nothing more.
class Writer {
public:
  /// Starts a trace, and returns its identity.
  static std::string create(const fs::path &file);

  explicit Writer(const fs::path &file,
                  std::uint64_t bytesAllowed = std::numeric_limits<std::uint64_t>::max());

  template <class Event> void add(Event event) {
    std::string payload;
    encode(payload, event);
    const std::scoped_lock lock(mutex_);
    append(Event::kind, payload);
  }

  /// Stores `bytes` bytes, which `fill` hands over in order, a block at a time.
  Contents store(std::uint64_t bytes, const std::function<void(char *block, std::size_t bytes)> &fill);

  /// Records nothing more, for this reason.
  void stop(const std::string &why);
  [[nodiscard]] bool isStopped() const;

private:
  /// Starts without looking for the blocks that the file has.
  Writer(const fs::path &file, int flags, std::uint64_t bytesAllowed);

  void append(Kind kind, std::string_view payload, std::optional<std::uint64_t> checksum = {});
  bool write(Kind kind, std::string_view payload, std::optional<std::uint64_t> checksum);
  void stopLocked(const std::string &why);

  Descriptor descriptor_;
  std::uint64_t bytesAllowed_;
  std::uint64_t format_ = newestFormat;
  std::unordered_set<std::uint64_t> blocks_;
  bool stopped_ = false;
  mutable std::mutex mutex_;
};

} // namespace hipshift::trace
