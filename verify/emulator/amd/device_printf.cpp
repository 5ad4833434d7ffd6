#include "verify/emulator/amd/device_printf.h"

#include "base/text.h"

#include <bit>
#include <cstring>

namespace hipshift::emu {
namespace {

using Words = std::span<const std::uint64_t>;

std::uint64_t takeWord(Words &words) {
  const std::uint64_t word = words.empty() ? 0 : words.front();
  words = words.subspan(words.empty() ? 0 : 1);
  return word;
}

std::string takeString(Words &words) {
  const char *start = reinterpret_cast<const char *>(words.data());
  const std::string text(start, words.empty() ? 0 : ::strnlen(start, words.size_bytes()));
  words = words.subspan(std::min(text.size() / sizeof(std::uint64_t) + 1, words.size()));
  return text;
}

template <class Value> std::string formatOne(const std::string &specification, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, specification.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

} // namespace

std::string formatDevicePrintf(Words words) {
  const std::string format = takeString(words);
  std::string text;
  for (std::size_t at = 0; at < format.size();) {
    const std::size_t start = std::min(format.find('%', at), format.size());
    text.append(format, at, start - at);
    const std::size_t end = format.find_first_not_of("-+ #0123456789.*hljzt", start + 1);
    if (end == std::string::npos || (words.empty() && format[end] != '%'))
      break;
    at = end + 1;
    std::string specification;
    for (const char letter : format.substr(start, at - start))
      specification +=
          letter == '*' ? std::to_string(static_cast<int>(takeWord(words))) : std::string(1, letter);
    const std::string_view conversion(&format[end], 1);
    if (conversion == "%")
      text += '%';
    else if (conversion == "s")
      text += formatOne(replaceAll(specification, "l", ""), takeString(words).c_str());
    else if (contains("fFeEgGaA", conversion))
      text += formatOne(specification, std::bit_cast<double>(takeWord(words)));
    else if (contains("diouxXcp", conversion))
      text += formatOne(specification, takeWord(words));
    else
      break;
  }
  return text;
}

} // namespace hipshift::emu
