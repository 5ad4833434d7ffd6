#include "lib/emulator/device_printf.h"

#include "lib/emulator/settings.h"
#include "lib/support/text.h"

#include "lib/emulator/observed.h"
#include <bit>
#include <cstdio>
#include <mutex>
#include <utility>

namespace hipshift::emulator {
namespace {

struct HeldOutput {
  static constexpr std::size_t mostBytes = std::size_t{1} << 20;
  std::mutex mutex;
  std::string text;

  void write() {
    if (!text.empty())
      std::fwrite(text.data(), 1, text.size(), stdout);
    text.clear();
  }
};

template <class Value> std::string formatOne(const std::string &specification, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, specification.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

} // namespace

std::string formatDevicePrintf(const std::string &format, PrintfArguments &arguments) {
  std::string text;
  for (std::size_t at = 0; at < format.size();) {
    const std::size_t start = std::min(format.find('%', at), format.size());
    text.append(format, at, start - at);
    const std::size_t end = format.find_first_not_of("-+ #0123456789.*hljzt", start + 1);
    if (end == std::string::npos || (arguments.isEmpty() && format[end] != '%'))
      break;
    at = end + 1;

    std::string specification;
    for (const char letter : format.substr(start, at - start))
      specification += letter == '*' ? std::to_string(static_cast<int>(arguments.takeNumber(sizeof(int))))
                                     : std::string(1, letter);
    const std::string_view conversion(&format[end], 1);
    const bool isLong = specification.find_first_of("ljztp") != std::string::npos;
    if (conversion == "%")
      text += '%';
    else if (conversion == "s")
      text += formatOne(replaceAll(specification, "l", ""), arguments.takeString().c_str());
    else if (contains("fFeEgGaA", conversion))
      text += formatOne(specification, std::bit_cast<double>(arguments.takeNumber(sizeof(double))));
    else if (contains("diouxXcp", conversion))
      text += formatOne(specification, arguments.takeNumber(isLong ? sizeof(long) : sizeof(int)));
    else
      break;
  }
  return text;
}

void holdDeviceOutput(std::string_view text) {
  noteObservation([](Observations &observations) { observations.printed = true; });
  auto &held = immortal<HeldOutput>();
  const std::scoped_lock lock(held.mutex);
  if (held.text.append(text).size() > HeldOutput::mostBytes)
    held.write();
}

void releaseDeviceOutput() {
  auto &held = immortal<HeldOutput>();
  const std::scoped_lock lock(held.mutex);
  held.write();
}

} // namespace hipshift::emulator
