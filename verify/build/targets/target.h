#pragma once

#include "lib/project/project.h"
#include "lib/rules/build_rules.h"
#include "verify/record/record.h"

#include "lib/toolchain/rocm.h"
#include <memory>

namespace hipshift::build {

enum class Dialect { Cuda, Hip };

/// Whether kernels may use device functions and variables of other units, which costs some speed.
enum class DeviceLinking { WithinUnits, AcrossUnits };

/// A compiler's command line, as a project's own build wrote it.
struct CompilerCall {
  enum class Role {
    C,
    Cxx,
    /// nvcc, or hipcc for NVIDIA.
    Driver,
    /// The compiler that CMake and ROCm's hipcc call for HIP, which guesses nothing.
    HipLanguage,
  };

  Role role = Role::Driver;
  Arguments arguments{};
  /// The stand-in toolchain that was called, and the copy of the project that is being built.
  fs::path standIn{};
  fs::path sources{};

  [[nodiscard]] bool has(std::string_view argument) const;
  [[nodiscard]] bool links() const;
};

/// A compiler and the platform that its programs run on. The methods that need the toolchain throw, saying
/// what to install, when it is missing.
class Target {
public:
  virtual ~Target() = default;

  /// As the user writes it after --on, with the chip where there is one.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Dialect dialect() const = 0;
  [[nodiscard]] virtual record::Platform platform() const = 0;
  /// The only chip that the programs run on, or nothing.
  [[nodiscard]] virtual std::string architecture() const { return {}; }
  [[nodiscard]] virtual std::string compilerDescription() const = 0;

  /// The target to try when a program does not build for this one, which the user did not insist on. May be
  /// null.
  [[nodiscard]] virtual std::unique_ptr<Target> secondChoice() const { return nullptr; }

  /// The target that compiles for this compute capability, where this one leaves that open. May be null.
  [[nodiscard]] virtual std::unique_ptr<Target> forLevel(int /*level*/) const { return nullptr; }

  /// Both commands come without their -o.
  [[nodiscard]] virtual Arguments compileCommand(const project::Project &project, std::size_t unit,
                                                 DeviceLinking linking) const = 0;
  [[nodiscard]] virtual Arguments linkCommand(const project::Project &project, const Arguments &objects,
                                              DeviceLinking linking) const = 0;

  /// What is run when a project's own build calls a compiler.
  [[nodiscard]] virtual Arguments commandFor(const CompilerCall &call) const = 0;
  /// The ROCm that the programs are built with; null for NVIDIA. Found when it is first needed, since a
  /// target can be named where its toolchain is missing.
  [[nodiscard]] virtual const toolchain::Rocm *rocm() const { return nullptr; }
  /// The headers of the CUDA or HIP that the programs are written against.
  [[nodiscard]] virtual fs::path includeFolder() const = 0;
  /// The file to link for a library or the runtime; empty if the toolchain has none.
  [[nodiscard]] virtual fs::path libraryFile(const rules::GpuLibrary &library) const = 0;
};

/// The target that `NAME` or `NAME:CHIP` stands for.
std::unique_ptr<Target> makeTarget(std::string_view specification);

/// Every target's name, the best reference first.
std::vector<std::string> targetNames();

// One for each file of targets/. `chip` is empty for the default.
std::unique_ptr<Target> makeCudaTarget(std::string_view chip);
std::unique_ptr<Target> makeCudaEmulatorTarget(std::string_view chip);
std::unique_ptr<Target> makeHipNvidiaTarget(std::string_view chip);
std::unique_ptr<Target> makeHipAmdTarget(std::string_view chip);
std::unique_ptr<Target> makeHipEmulatorTarget(std::string_view chip);

} // namespace hipshift::build
