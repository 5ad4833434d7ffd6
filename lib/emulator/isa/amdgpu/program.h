#pragma once

#include "lib/emulator/isa/amdgpu/code_object.h"

#include <optional>

namespace hipshift::emulator {

/// An offload bundle, whose code object keeps the IR that its machine code was made from.
class AmdProgram : public DeviceProgram {
public:
  explicit AmdProgram(const void *bundle) : bundle_(bundle) {}
  /// For a module.
  explicit AmdProgram(std::string image) : image_(std::move(image)), bundle_(image_.data()) {}

  /// Device code reaches a __managed__ variable through a pointer of that name.
  void bindManagedVariable(std::string name, void *address) { managed_[std::move(name)] = address; }

  void run(Launch launch, const LaunchShape &shape, const KernelMetadata &kernel,
           std::span<const std::byte> arguments) const override;

private:
  const KernelMetadata *findKernel(const std::string &kernel) override;
  DeviceVariables loadVariables(int device) override;
  KernelSource sourceOf(const std::string &kernel) override;
  /// Null if the executable has no code for the emulated chip.
  const CodeObject *codeObject();

  std::string image_;
  const void *bundle_;
  std::optional<CodeObject> codeObject_;
  std::string digest_;
  std::map<std::string, void *> managed_;
};

} // namespace hipshift::emulator
