// hipRTC's functions. The real library does the work in a process of its own, since it brings another LLVM
// and may need another C library.

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/memory/open_file.h"
#include "lib/emulator/protocol/compilation.h"
#include "lib/emulator/stop.h"
#include "lib/support/process.h"

#include <fmt/format.h>
#include <hip/hiprtc.h>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace hipshift::emulator {
namespace {

struct RuntimeProgram {
  protocol::CompilationRequest request;
  std::optional<protocol::Compilation> result;
};

using Strings = std::conditional_t<(HIP_VERSION_MAJOR < 7), const char *, const char *const>;
using RuntimePrograms = Handles<hiprtcProgram, RuntimeProgram>;

protocol::Compilation compileElsewhere(const protocol::CompilationRequest &request) {
  Dl_info library{};
  ::dladdr(reinterpret_cast<void *>(&compileElsewhere), &library);
  // In memory, so that it is not among the files that the program writes.
  const OpenFile file(::memfd_create("request", MFD_CLOEXEC));
  const std::vector<std::uint8_t> bytes = nlohmann::json::to_msgpack(request);
  if (std::cmp_not_equal(::write(file.get(), bytes.data(), bytes.size()), bytes.size()))
    stopAtUnsupported("hipRTC on a system without memfd_create");
  try {
    const ProcessResult answer =
        runProcess({.arguments = {fs::path(library.dli_fname).parent_path() / "../../../bin/hipshift-rtc",
                                  fmt::format("/proc/{}/fd/{}", ::getpid(), file.get())},
                    .environment = {{"LD_PRELOAD", ""}}});
    if (!answer.succeeded())
      stopAtUnsupported(fmt::format("hipRTC, which {}: {}", answer.describeEnding(), answer.err));
    return nlohmann::json::from_msgpack(answer.out);
  } catch (const std::exception &error) {
    stopAtUnsupported(fmt::format("hipRTC: {}", error.what()));
  }
}

template <class Body> hiprtcResult withProgram(hiprtcProgram handle, Body body) {
  try {
    return body(*RuntimePrograms::get(handle));
  } catch (const Refusal &) {
    return HIPRTC_ERROR_INVALID_INPUT;
  }
}

/// Gives the size of a part of the result, or the part itself.
hiprtcResult giveResult(hiprtcProgram handle, std::string protocol::Compilation::*part, std::size_t *size,
                        char *bytes) {
  return withProgram(handle, [&](const RuntimeProgram &program) {
    require(size != nullptr || bytes != nullptr);
    const std::string_view text = program.result ? std::string_view((*program.result).*part) : "";
    giveIfAsked(size, text.size());
    if (bytes != nullptr)
      std::ranges::copy(text, bytes);
    return HIPRTC_SUCCESS;
  });
}

} // namespace

extern "C" {

hiprtcResult hiprtcCreateProgram(hiprtcProgram *handle, const char *source, const char *name, int count,
                                 Strings *headers, Strings *names) {
  if (handle == nullptr || source == nullptr || count < 0 ||
      (count > 0 && (headers == nullptr || names == nullptr)))
    return HIPRTC_ERROR_INVALID_INPUT;
  protocol::CompilationRequest request{std::string(emulatedChip().architecture),
                                       name != nullptr ? name : "CompileSource", source};
  for (int index = 0; index < count; ++index)
    request.headers[names[index]] = headers[index];
  *handle = RuntimePrograms::add(std::make_shared<RuntimeProgram>(std::move(request)));
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *handle) {
  return withProgram(handle != nullptr ? *handle : nullptr, [&](RuntimeProgram &) {
    RuntimePrograms::remove(*handle);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram handle, const char *expression) {
  return withProgram(handle, [&](RuntimeProgram &program) {
    require(expression != nullptr);
    program.request.expressions.emplace_back(expression);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram handle, int count, Strings *options) {
  return withProgram(handle, [&](RuntimeProgram &program) {
    program.request.options.assign(options, options + count);
    return static_cast<hiprtcResult>(program.result.emplace(compileElsewhere(program.request)).status);
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram handle, const char *expression, const char **lowered) {
  return withProgram(handle, [&](const RuntimeProgram &program) {
    require(expression != nullptr);
    if (!program.result || !program.result->loweredNames.contains(expression))
      return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    give(lowered, program.result->loweredNames.at(expression).c_str());
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram handle, size_t *size) {
  return giveResult(handle, &protocol::Compilation::code, size, nullptr);
}
hiprtcResult hiprtcGetCode(hiprtcProgram handle, char *code) {
  return giveResult(handle, &protocol::Compilation::code, nullptr, code);
}
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram handle, size_t *size) {
  return giveResult(handle, &protocol::Compilation::log, size, nullptr);
}
hiprtcResult hiprtcGetProgramLog(hiprtcProgram handle, char *log) {
  return giveResult(handle, &protocol::Compilation::log, nullptr, log);
}

/// The numbers that ROCm has always given.
hiprtcResult hiprtcVersion(int *major, int *minor) {
  if (major == nullptr || minor == nullptr)
    return HIPRTC_ERROR_INVALID_INPUT;
  std::tie(*major, *minor) = std::pair(9, 0);
  return HIPRTC_SUCCESS;
}

const char *hiprtcGetErrorString(hiprtcResult result) {
  switch (result) {
#define NAME_OF(status)                                                                                      \
  case status:                                                                                               \
    return #status;
    NAME_OF(HIPRTC_SUCCESS)
    NAME_OF(HIPRTC_ERROR_OUT_OF_MEMORY)
    NAME_OF(HIPRTC_ERROR_INVALID_INPUT)
    NAME_OF(HIPRTC_ERROR_INVALID_OPTION)
    NAME_OF(HIPRTC_ERROR_COMPILATION)
    NAME_OF(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID)
    NAME_OF(HIPRTC_ERROR_LINKING)
#undef NAME_OF
  default:
    stopAtUnsupported(fmt::format("the name of hipRTC's status {}", static_cast<int>(result)));
  }
}
}

} // namespace hipshift::emulator
