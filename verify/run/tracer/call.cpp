#include "verify/run/tracer/call.h"

#include "lib/support/text.h"

#include <cstdlib>
#include <mutex>
#include <unordered_map>

#include <dlfcn.h>

namespace hipshift::run::tracer {
namespace {

thread_local int callsUnderWay = 0;

struct Callers {
  std::mutex mutex;
  std::unordered_map<const void *, bool> isProgram;
};

std::uint64_t numberIn(const char *variable) {
  return std::strtoull(environmentVariable(variable).c_str(), nullptr, 10);
}

bool isVendorLibrary(std::string_view file) {
  const std::string_view name = file.substr(file.rfind('/') + 1);
  return name.starts_with("libnvidia-") ||
         isOneOf(name.substr(0, name.find(".so")),
                 {"libMIOpen",    "libamdhip64",  "libcublas",    "libcublasLt",  "libcuda",
                  "libcudart",    "libcudnn",     "libcufft",     "libcurand",    "libcusolver",
                  "libcusparse",  "libhipblas",   "libhipblaslt", "libhipfft",    "libhiprand",
                  "libhipsolver", "libhipsparse", "libnccl",      "librccl",      "librocblas",
                  "librocfft",    "librocrand",   "librocsolver", "librocsparse", "libhsa-runtime64"});
}

} // namespace

trace::Mode mode() {
  static const auto chosen = static_cast<trace::Mode>(numberIn(trace::variable::mode));
  return chosen;
}

trace::Writer &output() {
  static auto *const writer =
      new trace::Writer(environmentVariable(trace::variable::file), numberIn(trace::variable::bytesAllowed));
  return *writer;
}

bool isProgramCode(const void *address) {
  auto &callers = immortal<Callers>();
  std::unique_lock lock(callers.mutex);
  if (const auto known = callers.isProgram.find(address); known != callers.isProgram.end())
    return known->second;
  // The loader has a lock of its own, which a library's constructor holds while it calls the runtime.
  lock.unlock();
  Dl_info place{};
  const bool isProgram = ::dladdr(address, &place) == 0 || !isVendorLibrary(place.dli_fname);
  lock.lock();
  return callers.isProgram[address] = isProgram;
}

Call::Call(const Runtime &runtime, Stream defaultStream, const void *caller)
    : runtime_(runtime), defaultStream_(defaultStream),
      mode_(callsUnderWay++ == 0 && isProgramCode(caller) ? mode() : trace::Mode::Off) {}

Call::~Call() { --callsUnderWay; }

bool Call::isUnderWay() { return callsUnderWay > 0; }

} // namespace hipshift::run::tracer
