#include "verify/run/tracer/call.h"

#include "lib/support/text.h"

#include <cstdlib>

namespace hipshift::run::tracer {
namespace {

thread_local int callsUnderWay = 0;

} // namespace

std::uint64_t numberIn(const char *variable) {
  return std::strtoull(environmentVariable(variable).c_str(), nullptr, 10);
}

trace::Mode mode() {
  static const auto chosen = static_cast<trace::Mode>(numberIn(trace::variable::mode));
  return chosen;
}

trace::Writer &output() {
  static auto *const writer =
      new trace::Writer(environmentVariable(trace::variable::file), numberIn(trace::variable::bytesAllowed));
  return *writer;
}

Call::Call(const Runtime &runtime, Stream defaultStream, const void *caller)
    : runtime_(runtime), defaultStream_(defaultStream),
      mode_(callsUnderWay++ == 0 && preload::callerAt(caller) != preload::Caller::Vendor ? mode()
                                                                                         : trace::Mode::Off) {
}

Call::~Call() { --callsUnderWay; }

bool Call::isUnderWay() { return callsUnderWay > 0; }

} // namespace hipshift::run::tracer
