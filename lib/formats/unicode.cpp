#include "lib/formats/unicode.h"

#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

namespace hipshift::formats {
namespace {

/// The size of the UTF-8 sequence that starts `bytes`, or 0 if none does.
std::size_t sequenceSize(std::string_view bytes) {
  const auto *first = reinterpret_cast<const llvm::UTF8 *>(bytes.data());
  return *first < 0x80 ? 1 : llvm::getUTF8SequenceSize(first, first + bytes.size());
}

} // namespace

std::string asUtf8(std::string_view bytes) {
  std::string text;
  std::size_t valid = 0;
  while (valid < bytes.size()) {
    if (const std::size_t size = sequenceSize(bytes.substr(valid)); size > 0) {
      valid += size;
      continue;
    }
    const auto latin1 = static_cast<unsigned char>(bytes[valid]);
    text.append(bytes.substr(0, valid));
    text += {static_cast<char>(0xC0 | (latin1 >> 6)), static_cast<char>(0x80 | (latin1 & 0x3F))};
    bytes.remove_prefix(valid + 1);
    valid = 0;
  }
  return text.append(bytes);
}

std::size_t utf16Length(std::string_view bytes) {
  std::size_t length = 0;
  while (!bytes.empty()) {
    const std::size_t size = std::max<std::size_t>(sequenceSize(bytes), 1);
    length += size == 4 ? 2 : 1;
    bytes.remove_prefix(size);
  }
  return length;
}

} // namespace hipshift::formats
