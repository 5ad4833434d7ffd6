#include "lib/emulator/api/common/modules.h"

#include "lib/support/files.h"

#include <set>

namespace hipshift::emulator {
namespace {

/// Streams may use its parts to the end, so they are never destroyed.
struct LoadedModule {
  DeviceProgram &program;
  /// A handle is the address of its kernel's name.
  std::set<std::string> &kernels;
  int device;
};

using Modules = Handles<void *, LoadedModule>;

constexpr auto invalidImage = static_cast<Result>(200);
constexpr auto fileNotFound = static_cast<Result>(301);
constexpr auto nameNotFound = static_cast<Result>(500);

} // namespace

void *loadModule(const void *image) {
  require(image != nullptr);
  std::unique_ptr<DeviceProgram> program = vendor::loadImage(static_cast<const char *>(image));
  require(program != nullptr, invalidImage);
  return Modules::add(
      std::make_shared<LoadedModule>(*program.release(), *new std::set<std::string>, currentDevice()));
}

void *loadModuleFile(const char *path) {
  require(path != nullptr);
  require(fs::is_regular_file(path), fileNotFound);
  return loadModule(readFile(path).c_str());
}

void unloadModule(void *module) { Modules::remove(module); }

void *functionOfModule(void *module, const char *name) {
  const std::shared_ptr<LoadedModule> loaded = Modules::get(module);
  require(name != nullptr);
  require(loaded->program.metadata(name) != nullptr, nameNotFound);
  const std::scoped_lock lock(registered().mutex);
  const std::string *handle = &*loaded->kernels.insert(name).first;
  registered().kernels.try_emplace(handle, loaded->program, name);
  return const_cast<std::string *>(handle);
}

void giveVariableOfModule(void **start, std::size_t *bytes, void *module, const char *name) {
  const std::shared_ptr<LoadedModule> loaded = Modules::get(module);
  require(name != nullptr);
  const DeviceVariables &variables = loaded->program.variables(loaded->device);
  require(variables.byName.contains(name), nameNotFound);
  giveIfAsked(start, variables.byName.at(name).data());
  giveIfAsked(bytes, variables.byName.at(name).size());
}

int attributeOfKernel(const void *function, int attribute) {
  GPU(FuncAttributes) of{};
  const Result result = GPU(FuncGetAttributes)(&of, function);
  const std::array values = {of.maxThreadsPerBlock,
                             static_cast<int>(of.sharedSizeBytes),
                             static_cast<int>(of.constSizeBytes),
                             static_cast<int>(of.localSizeBytes),
                             of.numRegs,
                             of.ptxVersion,
                             of.binaryVersion,
                             of.cacheModeCA,
                             of.maxDynamicSharedSizeBytes,
                             of.preferredShmemCarveout};
  require(result == GPU(Success), result);
  require(static_cast<std::size_t>(attribute) < values.size());
  return values.at(attribute);
}

} // namespace hipshift::emulator
