#include "verify/trace/trace_file.h"

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

namespace hipshift::trace {
namespace {

constexpr std::string_view magic = "hipshift-trace\n";
/// Room for the blocks' checksums of a terabyte.
constexpr std::uint64_t largestChunk = std::uint64_t{64} << 20;

/// A block's checksum is also its name, so it depends on the contents alone.
std::uint64_t seedFor(Kind kind, std::uint32_t process) {
  return std::uint64_t{process} << 32 | static_cast<std::uint32_t>(kind);
}

/// The header keeps the first format's checksum, so that every hipshift can tell a newer format from damage.
std::uint64_t formatOf(Kind kind, std::uint64_t format) { return kind == Kind::Header ? 1 : format; }

bool readAt(const Descriptor &file, void *bytes, std::size_t count, std::uint64_t position) {
  return ::pread(file.get(), bytes, count, static_cast<off_t>(position)) == static_cast<ssize_t>(count);
}

std::uint64_t sizeOf(const Descriptor &file) { return ::lseek(file.get(), 0, SEEK_END); }

} // namespace

Descriptor::Descriptor(const fs::path &file, int flags)
    : descriptor_(::open(file.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0)
    throw badInput("cannot open {}: {}", file.string(), std::strerror(errno));
}

Descriptor::~Descriptor() { ::close(descriptor_); }

bool isTrace(const fs::path &file) {
  std::string start(magic.size(), '\0');
  return fs::is_regular_file(file) &&
         (fs::is_empty(file) ||
          (readAt(Descriptor(file, O_RDONLY), start.data(), start.size(), 0) && start == magic));
}

Reader::Reader(const fs::path &file) : file_(file), descriptor_(file, O_RDONLY) {
  std::string start(magic.size(), '\0');
  Chunk first{{}, magic.size() + sizeof(ChunkHeader)};
  if (!readAt(descriptor_, start.data(), start.size(), 0) || start != magic ||
      !readAt(descriptor_, static_cast<ChunkHeader *>(&first), sizeof(ChunkHeader), magic.size()))
    throw corrupt("it does not start as a trace does");
  header_ = event<Header>(first);
  if (header_.format > newestFormat)
    throw badInput("{} has format {}, from a newer hipshift; this one reads up to {}", file.string(),
                   header_.format, newestFormat);
}

std::uint64_t Reader::forEachChunk(const std::function<void(const Chunk &)> &visit,
                                   std::uint64_t from) const {
  const std::uint64_t size = sizeOf(descriptor_);
  std::uint64_t end = std::max<std::uint64_t>(from, magic.size());
  for (ChunkHeader header; readNearby(&header, sizeof header, end);) {
    const Chunk chunk{header, end + sizeof header};
    if (chunk.position > size || chunk.bytes > size - chunk.position)
      break;
    visit(chunk);
    end = chunk.position + chunk.bytes;
  }
  return end;
}

bool Reader::readNearby(void *bytes, std::size_t count, std::uint64_t position) const {
  constexpr std::size_t windowBytes = 8192;
  if (count > windowBytes)
    return readAt(descriptor_, bytes, count, position);
  if (position < windowStart_ || position - windowStart_ + count > window_.size()) {
    window_.resize(windowBytes);
    window_.resize(std::max<ssize_t>(
        ::pread(descriptor_.get(), window_.data(), windowBytes, static_cast<off_t>(position)), 0));
    windowStart_ = position;
  }
  return window_.copy(static_cast<char *>(bytes), count, position - windowStart_) == count;
}

void Reader::read(const Chunk &chunk, std::string &payload) const {
  payload.resize(std::min(chunk.bytes, largestChunk));
  if (payload.size() != chunk.bytes || !readNearby(payload.data(), payload.size(), chunk.position) ||
      checksumOf(formatOf(chunk.kind, header_.format), payload, seedFor(chunk.kind, chunk.process)) !=
          chunk.checksum)
    throw corrupt(fmt::format("the checksum of the bytes from {} on is wrong", chunk.position));
}

std::uint64_t Reader::nameOfBlock(const Chunk &chunk) const {
  if (format() > 1)
    return chunk.checksum;
  std::string block;
  read(chunk, block);
  return checksumOf(newestFormat, block, seedFor(Kind::Block, 0));
}

Error Reader::corrupt(std::string_view how) const {
  return badInput("{} is cut off or corrupt: {}", file_.string(), how);
}

std::string Writer::create(const fs::path &file) {
  std::random_device random;
  std::string identity = fmt::format("{:08x}{:08x}", random(), random());
  writeFile(file, magic);
  Writer(file, O_WRONLY | O_APPEND, largestChunk).add(Header{newestFormat, identity});
  return identity;
}

Writer::Writer(const fs::path &file, int flags, std::uint64_t bytesAllowed)
    : descriptor_(file, flags), bytesAllowed_(bytesAllowed) {}

Writer::Writer(const fs::path &file, std::uint64_t bytesAllowed)
    : Writer(file, O_WRONLY | O_APPEND, bytesAllowed) {
  // The runner of an older bundle may have started the file.
  const Reader reader(file);
  format_ = reader.format();
  reader.forEachChunk([&](const Chunk &chunk) {
    if (chunk.kind == Kind::Block)
      blocks_.insert(chunk.checksum);
  });
}

Contents Writer::store(std::uint64_t bytes, const std::function<void(char *, std::size_t)> &fill) {
  Contents contents{.bytes = bytes};
  std::string block;
  for (std::uint64_t done = 0; done < bytes && !isStopped(); done += block.size()) {
    block.resize(std::min<std::uint64_t>(blockBytes, bytes - done));
    fill(block.data(), block.size());
    const std::uint64_t checksum =
        contents.blocks.emplace_back(checksumOf(format_, block, seedFor(Kind::Block, 0)));
    const std::scoped_lock lock(mutex_);
    if (blocks_.insert(checksum).second)
      append(Kind::Block, block, checksum);
  }
  return contents;
}

void Writer::stop(const std::string &why) {
  const std::scoped_lock lock(mutex_);
  stopLocked(why);
}

bool Writer::isStopped() const {
  const std::scoped_lock lock(mutex_);
  return stopped_;
}

void Writer::append(Kind kind, std::string_view payload, std::optional<std::uint64_t> checksum) {
  if (stopped_)
    return;
  if (sizeOf(descriptor_) + payload.size() > bytesAllowed_)
    stopLocked(fmt::format("the trace reached its limit of {} bytes; raise --trace-limit", bytesAllowed_));
  else if (!write(kind, payload, checksum))
    stopLocked("the trace could not be written; is the disk full? TMPDIR names the folder for it");
}

bool Writer::write(Kind kind, std::string_view payload, std::optional<std::uint64_t> checksum) {
  const auto process = static_cast<std::uint32_t>(kind == Kind::Block ? 0 : ::getpid());
  ChunkHeader header{kind, process, payload.size(),
                     checksum ? *checksum
                              : checksumOf(formatOf(kind, format_), payload, seedFor(kind, process))};
  // One call, so that the chunks of several processes do not mingle.
  const std::array<iovec, 2> parts = {
      {{&header, sizeof header}, {const_cast<char *>(std::to_address(payload.begin())), payload.size()}}};
  const ssize_t written = ::writev(descriptor_.get(), parts.data(), parts.size());
  if (written == static_cast<ssize_t>(sizeof header + payload.size()))
    return true;
  if (written > 0)
    std::ignore = ::ftruncate(descriptor_.get(), static_cast<off_t>(sizeOf(descriptor_)) - written);
  return false;
}

void Writer::stopLocked(const std::string &why) {
  if (std::exchange(stopped_, true))
    return;
  Gap gap{.what = "the rest of the run", .why = why, .endsRun = true};
  std::string payload;
  encode(payload, gap);
  write(Kind::Gap, payload, {});
}

} // namespace hipshift::trace
