#include "lib/emulator/stop.h"

#include "lib/emulator/device_printf.h"
#include "lib/emulator/protocol/protocol.h"
#include "lib/emulator/settings.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <csignal>
#include <fstream>
#include <mutex>

#include "lib/emulator/observed.h"
#include <unistd.h>

namespace hipshift::emulator {
namespace {

[[noreturn]] void stop(std::string_view verdict, std::string_view message, int status) {
  // Never released: only the first thread to stop speaks.
  immortal<std::mutex>().lock();
  releaseDeviceOutput();
  std::fflush(stdout);
  writeObservations();
  if (const std::string file = environmentVariable(protocol::verdictFile); !file.empty())
    std::ofstream(file) << verdict << ' ' << message;
  else
    fmt::print(stderr, "hipshift: {}: {}\n", verdict, message);
  ::_exit(status);
}

} // namespace

void stopAtFault(std::string_view message) { stop(protocol::fault, message, 128 + SIGABRT); }

void stopAtUnsupported(std::string_view what) {
  stop(protocol::unsupported, fmt::format("the emulator does not implement {}", what),
       static_cast<int>(Status::Inconclusive));
}

} // namespace hipshift::emulator
