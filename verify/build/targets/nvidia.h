#pragma once

#include "verify/build/targets/target.h"

namespace hipshift::build {

/// CUDA, or HIP with its headers for NVIDIA, built by nvcc.
class NvccTarget : public Target {
public:
  NvccTarget(std::string name, Dialect dialect, std::string_view chip);

  [[nodiscard]] std::string name() const override { return chip_.empty() ? name_ : name_ + ":" + chip_; }
  [[nodiscard]] Dialect dialect() const override { return dialect_; }
  [[nodiscard]] record::Platform platform() const override { return record::Platform::Nvidia; }
  [[nodiscard]] std::string compilerDescription() const override;
  [[nodiscard]] Arguments compileCommand(const project::Project &project, std::size_t unit,
                                         DeviceLinking linking) const override;
  [[nodiscard]] Arguments linkCommand(const project::Project &project, const Arguments &objects,
                                      DeviceLinking linking) const override;
  [[nodiscard]] Arguments commandFor(const CompilerCall &call) const override;
  [[nodiscard]] fs::path includeFolder() const override;
  [[nodiscard]] fs::path libraryFile(const rules::GpuLibrary &library) const override;

protected:
  /// The oldest level that the toolkit has from 7.0 on, so that __CUDA_ARCH__ is what a port declares, unless
  /// the build asks for more.
  static int levelFor(const std::string &lowestLevel);

  /// What nvcc is to make of device code. `lowestLevel` is NvccCall's.
  [[nodiscard]] virtual Arguments deviceOptions(const std::string &lowestLevel) const;
  /// Where the program finds the runtime and the libraries, best first.
  [[nodiscard]] virtual Arguments runPaths() const;

private:
  [[nodiscard]] Arguments nvcc(const project::Project &project, DeviceLinking linking) const;
  [[nodiscard]] Arguments hostCommand(const CompilerCall &call) const;

  std::string name_;
  Dialect dialect_;
  std::string chip_;
};

} // namespace hipshift::build
