#include "verify/run/preload/callers.h"

#include "lib/support/text.h"
#include "verify/trace/trace_events.h"

#include <cerrno>
#include <climits>
#include <mutex>
#include <string>
#include <unistd.h>
#include <unordered_map>

namespace hipshift::run::preload {
namespace {

struct Callers {
  std::mutex mutex;
  std::unordered_map<const void *, Caller> known;
};

Caller callerIn(std::string_view file) {
  // A library in a folder with an awkward name is loaded through a descriptor.
  std::array<char, PATH_MAX> target{};
  if (file.starts_with("/proc/") &&
      ::readlink(std::string(file).c_str(), target.data(), target.size() - 1) > 0)
    file = target.data();
  std::string_view name = file.substr(file.rfind('/') + 1);
  name = name.substr(0, name.find(".so"));
  const auto startsAs = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
  };
  if (startsAs({"libnvidia-", "libLLVM", "libamd_", "libnvrtc", "libnvJitLink", "libhiprtc", "libdrm",
                "libopenblas"}) ||
      isOneOf(name, {"libMIOpen",    "libamdhip64",  "libcublas",    "libcublasLt",  "libcuda",
                     "libcudart",    "libcudnn",     "libcufft",     "libcurand",    "libcusolver",
                     "libcusparse",  "libhipblas",   "libhipblaslt", "libhipfft",    "libhiprand",
                     "libhipsolver", "libhipsparse", "libnccl",      "librccl",      "librocblas",
                     "librocfft",    "librocrand",   "librocsolver", "librocsparse", "libhsa-runtime64",
                     "overlay",      "tracer"}))
    return Caller::Vendor;
  if (startsAs(
          {"libmpi", "libopen-", "libpmi", "libuc", "libevent", "libfabric", "libhwloc", "libmca_", "mca_"}))
    return Caller::Messaging;
  return isOneOf(name, {"libc", "libstdc++", "libc++", "libgomp", "libomp"}) ? Caller::Language
                                                                             : Caller::Program;
}

} // namespace

Caller callerAt(const void *address) {
  auto &callers = immortal<Callers>();
  std::unique_lock lock(callers.mutex);
  if (const auto known = callers.known.find(address); known != callers.known.end())
    return known->second;
  // The loader has a lock of its own, which a library's constructor holds while it calls us.
  lock.unlock();
  Dl_info place{};
  const Caller caller = ::dladdr(address, &place) == 0 ? Caller::Program : callerIn(place.dli_fname);
  lock.lock();
  return callers.known[address] = caller;
}

bool isProgramProcess() {
  // A command that stands for the program gives its process's number, since it may go through scripts.
  static const bool isIt = isOneOf(environmentVariable(trace::variable::program),
                                   {program_invocation_name, std::to_string(::getpid())});
  return isIt;
}

std::optional<unsigned> mpiRank() {
  for (const char *variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"})
    if (const std::string rank = environmentVariable(variable); !rank.empty())
      return std::strtoul(rank.c_str(), nullptr, 10);
  return std::nullopt;
}

} // namespace hipshift::run::preload
