#pragma once

#include "verify/emulator/amd/code_object.h"
#include "verify/emulator/amd/variables.h"
#include "verify/emulator/executor/abi.h"

#include <functional>
#include <mutex>

namespace hipshift::emu {

/// The device code of one translation unit, or of a whole program that was linked across units.
/// Everything in it is loaded on first use.
class DeviceProgram {
public:
  explicit DeviceProgram(const void *bundle) : bundle_(bundle) {}

  /// Null if the executable has no code for the emulated chip.
  const CodeObject *codeObject();
  const DeviceVariables &variables(int device);
  const CompiledKernel &compiled(const std::string &kernel);
  /// Device code reaches a __managed__ variable through a pointer of that name.
  void bindManagedVariable(std::string name, void *address);

private:
  const void *bundle_;
  std::recursive_mutex mutex_;
  std::optional<std::optional<CodeObject>> codeObject_;
  std::string digest_;
  std::map<int, DeviceVariables> variables_;
  std::map<std::string, const CompiledKernel *> compiled_;
  std::map<std::string, void *> managed_;
};

struct LaunchShape {
  Dim3 grid{};
  Dim3 block{};
  std::size_t dynamicSharedBytes = 0;
  bool cooperative = false;
};

class Kernel {
public:
  Kernel(DeviceProgram &program, std::string symbol);

  /// Null if the executable has no code for it on the emulated chip.
  [[nodiscard]] const KernelMetadata *metadata() const;
  [[nodiscard]] const std::string &name() const { return name_; }

  /// How many blocks of this size a multiprocessor holds at once, by its wavefronts, registers and shared
  /// memory.
  [[nodiscard]] unsigned blocksPerMultiprocessor(std::uint64_t threads, std::size_t dynamicSharedBytes) const;

  /// Compiles the kernel and copies its arguments. The result runs it on `device`, as often as it is called.
  [[nodiscard]] std::function<void()> prepare(const LaunchShape &shape, void *const *arguments,
                                              int device) const;

private:
  DeviceProgram &program_;
  std::string symbol_;
  std::string name_;
};

} // namespace hipshift::emu
