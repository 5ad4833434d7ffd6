#pragma once

#include "lib/toolchain/rocm.h"
#include "verify/build/targets/target.h"

namespace hipshift::build {

/// Clang with the real ROCm.
class AmdTarget : public Target {
public:
  explicit AmdTarget(std::string_view chip);

  [[nodiscard]] std::string name() const override { return "hip-amd:" + chip_; }
  [[nodiscard]] Dialect dialect() const override { return Dialect::Hip; }
  [[nodiscard]] record::Platform platform() const override { return record::Platform::Amd; }
  [[nodiscard]] std::string architecture() const override { return chip_; }
  [[nodiscard]] std::string compilerDescription() const override;
  [[nodiscard]] Arguments compileCommand(const project::Project &project, std::size_t unit,
                                         DeviceLinking linking) const override;
  [[nodiscard]] Arguments linkCommand(const project::Project &project, const Arguments &objects,
                                      DeviceLinking linking) const override;
  [[nodiscard]] Arguments commandFor(const CompilerCall &call) const override;
  [[nodiscard]] const toolchain::Rocm *rocm() const override;
  [[nodiscard]] fs::path includeFolder() const override;
  [[nodiscard]] fs::path libraryFile(const rules::GpuLibrary &library) const override;

protected:
  [[nodiscard]] virtual toolchain::Rocm findRocm() const { return toolchain::Rocm::find(); }
  /// Added where kernels are compiled, from the sources below `root`, and where they are linked.
  [[nodiscard]] virtual Arguments kernelFlags(const fs::path &root, DeviceLinking linking) const;
  [[nodiscard]] virtual Arguments linkFlags(DeviceLinking linking) const;
  /// The HIP runtime to link with.
  [[nodiscard]] virtual fs::path runtime() const;

private:
  std::string chip_;
  mutable std::optional<toolchain::Rocm> rocm_;
};

} // namespace hipshift::build
