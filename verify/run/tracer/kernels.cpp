#include "verify/run/tracer/kernels.h"

#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "verify/run/tracer/call.h"

#include <cstring>
#include <map>
#include <memory>
#include <mutex>

namespace hipshift::run::tracer {
namespace {

using trace::Slot;

struct KnownKernel {
  std::string symbol;
  /// These two are filled on the first use: a program may register thousands of kernels that it never runs.
  std::string signature{};
  std::vector<Slot> slots{};
};

struct Kernels {
  std::mutex mutex;
  std::map<const void *, KnownKernel *> byFunction;
  std::vector<std::unique_ptr<KnownKernel>> all;
  std::map<std::string, std::vector<Slot>> libraryCalls;

  void add(const void *function, const char *symbol) {
    byFunction[function] = all.emplace_back(std::make_unique<KnownKernel>(KnownKernel{symbol})).get();
  }
};

struct Plans {
  std::map<std::string, std::vector<Slot>> bySignature;

  Plans() {
    const trace::Reader reader(environmentVariable(trace::variable::file));
    reader.forEachChunk([&](const trace::Chunk &chunk) {
      if (chunk.kind == trace::Kind::Plan) {
        trace::Plan plan = reader.event<trace::Plan>(chunk);
        bySignature[plan.signature] = std::move(plan.slots);
      }
    });
  }
};

/// The source also shows the pointers inside structures, and those of kernels whose names are not mangled.
std::vector<Slot> slotsOf(const std::string &signature) {
  const auto &plans = immortal<Plans>().bySignature;
  if (const auto plan = plans.find(signature); plan != plans.end())
    return plan->second;
  std::vector<Slot> slots;
  const std::vector<std::string_view> types = types::parameterTypes(signature);
  for (std::uint32_t parameter = 0; parameter < types.size() && !types::isLibraryKernel(signature);
       ++parameter)
    if (types[parameter].ends_with('*'))
      slots.push_back({.parameter = parameter, .isConst = types[parameter].ends_with(" const*")});
  return slots;
}

const KnownKernel &kernelAt(const void *function) {
  auto &kernels = immortal<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  if (!kernels.byFunction.contains(function))
    kernels.add(function, "<unnamed>");
  KnownKernel &kernel = *kernels.byFunction.at(function);
  if (kernel.signature.empty()) {
    kernel.signature = types::demangled(kernel.symbol);
    kernel.slots = slotsOf(kernel.signature);
  }
  return kernel;
}

void addKernel(const void *function, const char *symbol) {
  auto &kernels = immortal<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  kernels.add(function, symbol);
}

void addHandle(const void *handle, const void *function) {
  auto &kernels = immortal<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  if (const auto known = kernels.byFunction.find(function); known != kernels.byFunction.end())
    kernels.byFunction[handle] = known->second;
}

} // namespace

const std::string &signatureOf(const void *function) { return kernelAt(function).signature; }

std::vector<std::string> ownKernels() {
  auto &kernels = immortal<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  std::vector<std::string> signatures;
  for (const std::unique_ptr<KnownKernel> &kernel : kernels.all)
    if (std::string signature = types::demangled(kernel->symbol); types::isOwnKernel(signature))
      signatures.push_back(std::move(signature));
  return signatures;
}

KernelCall describeLaunch(const void *function, Dim3 grid, Dim3 block, void **arguments) {
  const KnownKernel &kernel = kernelAt(function);
  KernelCall launch{&kernel.signature, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
  if (arguments == nullptr)
    return launch;
  for (const Slot &slot : kernel.slots) {
    const void *&value = launch.pointers.emplace_back(KernelCall::Pointer{slot, nullptr}).value;
    std::memcpy(static_cast<void *>(&value),
                static_cast<const char *>(arguments[slot.parameter]) + slot.offset, sizeof value);
  }
  return launch;
}

KernelCall describeLibraryCall(const char *signature, std::span<const void *const> arrays) {
  auto &kernels = immortal<Kernels>();
  const std::scoped_lock lock(kernels.mutex);
  const auto [known, isNew] = kernels.libraryCalls.try_emplace(signature);
  if (isNew)
    known->second = slotsOf(known->first);
  KernelCall call{&known->first, {1, 1, 1}, {1, 1, 1}};
  for (const Slot &slot : known->second)
    call.pointers.push_back({slot, arrays[slot.parameter]});
  return call;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers call these by name.
#define REGISTER_FUNCTION(name, vendor)                                                                      \
  HOOK_AS(name, vendor, nullptr,                                                                             \
          (void *module, const void *function, char *onDevice, const char *symbol, int threads, void *a,     \
           void *b, void *c, void *d, void *e),                                                              \
          addKernel(function, symbol);                                                                       \
          return real(module, function, onDevice, symbol, threads, a, b, c, d, e);)
REGISTER_FUNCTION(__cudaRegisterFunction, cuda)
REGISTER_FUNCTION(__hipRegisterFunction, hip)

#define GET_KERNEL(name)                                                                                     \
  HOOK_AS(name, cuda, nullptr, (void **handle, const void *function),                                        \
          const int status = real(handle, function);                                                         \
          if (status == 0) addHandle(*handle, function); return status;)
GET_KERNEL(__cudaGetKernel)
GET_KERNEL(cudaGetKernel)
// NOLINTEND(bugprone-reserved-identifier)

// clang-format off
#define GETS_FUNCTION (void **function, void *module, const char *name), \
  const int status = real(function, module, name); if (status == 0) addKernel(*function, name); return status;
HOOK_CU(ModuleGetFunction, GETS_FUNCTION)
HOOK_HIP(ModuleGetFunction, GETS_FUNCTION)
// clang-format on

} // namespace hipshift::run::tracer
