#pragma once

#include "lib/emulator/isa/ptx/code/fat_binary.h"
#include "lib/emulator/isa/ptx/code/kernel_plan.h"

namespace hipshift::emulator::nvidia {

/// A fat binary, whose PTX is what runs.
class PtxProgram : public DeviceProgram {
public:
  explicit PtxProgram(const void *wrapper) : wrapper_(wrapper) {}
  /// For a module.
  explicit PtxProgram(std::string image) : image_(std::move(image)) {}

  void run(Launch launch, const LaunchShape &shape, const KernelMetadata &kernel,
           std::span<const std::byte> arguments) const override;

private:
  const KernelMetadata *findKernel(const std::string &kernel) override;
  DeviceVariables loadVariables(int device) override;
  KernelSource sourceOf(const std::string &kernel) override;
  LinkedCode &code();

  const void *wrapper_ = nullptr;
  std::string image_;
  FatBinary binary_;
  std::optional<LinkedCode> code_;
  std::string digest_;
  std::map<std::string, KernelPlan> plans_;
  /// The first device's, which include the managed ones of all.
  std::optional<DeviceVariables> firstVariables_;
};

} // namespace hipshift::emulator::nvidia
