#include "verify/compare/data/array_walk.h"

#include "verify/trace/checksum.h"

namespace hipshift::compare {

std::uint64_t countValues(const ArrayFormat &format, std::uint64_t bytes) {
  const std::uint64_t stride = format.element->bytes;
  std::uint64_t count = 0;
  for (const types::Member &member : format.element->members) {
    const std::uint64_t size = types::sizeOf(member.scalar);
    const auto endingBy = [&](std::uint64_t end) {
      return end / stride * member.count +
             std::min(member.count, (std::max(end % stride, member.offset) - member.offset) / size);
    };
    count += endingBy(format.phase + bytes) - endingBy(format.phase);
  }
  return count;
}

std::uint64_t unorderedChecksum(StoredBytes bytes, const ArrayFormat &format) {
  std::uint64_t sum = 0;
  forEachWindow(bytes.size(), [&](const Window &window) {
    const std::string_view data = bytes.read(window.start, bytesToRead(format));
    for (const types::Member &member : format.element->members)
      withFormat(member.scalar, [&]<class Format>(Format) {
        using Bits = std::make_unsigned_t<typename Format::Bits>;
        const std::uint64_t seed = trace::scrambled(member.offset + 1);
        forEachValue<sizeof(Bits)>(format, member, window, [&](std::uint64_t position) {
          sum += trace::scrambled(trace::scrambled(loaded<Bits>(&data[position - window.start]) ^ seed));
        });
      });
  });
  return sum;
}

} // namespace hipshift::compare
