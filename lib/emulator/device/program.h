#pragma once

#include "lib/emulator/engine/compiler.h"
#include "lib/emulator/engine/dispatch.h"
#include "lib/emulator/engine/launch.h"
#include "lib/emulator/engine/simd_choice.h"

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hipshift::emulator {

struct KernelArgument {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// What the real runtime knows of a kernel, and goes by.
struct KernelMetadata {
  std::vector<KernelArgument> arguments;
  std::uint32_t staticSharedBytes = 0;
  std::uint32_t privateBytes = 0;
  std::uint32_t mostThreads = 0;
  std::uint32_t vectorRegisters = 0;
  /// The architecture that it was compiled for, as 70 for 7.0.
  int level = 0;
  bool usesHostcalls = false;
};

/// One device's copies of a program's variables.
struct DeviceVariables {
  /// In the order in which compiled kernels index them.
  std::vector<void *> table;
  std::map<std::string, std::span<std::byte>, std::less<>> byName;
};

struct LaunchShape {
  Dim3 grid{};
  Dim3 block{};
  std::size_t dynamicSharedBytes = 0;
  bool cooperative = false;
};

/// The device code of one translation unit, or of a whole program that was linked across units. Everything in
/// it is loaded on first use. A vendor's front end says how.
class DeviceProgram {
public:
  virtual ~DeviceProgram() = default;

  /// Null if the executable has no code for this kernel on the emulated chip.
  const KernelMetadata *metadata(const std::string &kernel);
  const DeviceVariables &variables(int device);
  struct Versions {
    const CompiledKernel &first;
    SimdChoice simdChoice;

    Versions(const CompiledKernel &compiled, SimdChoice::Compile compileForSimd, SimdVersion ready)
        : first(compiled), simdChoice(compiled, std::move(compileForSimd), ready) {}
  };
  Versions &compiled(const std::string &kernel);

  /// Adds to the launch what the vendor's code expects beside its arguments, and runs it.
  virtual void run(Launch launch, const LaunchShape &shape, const KernelMetadata &kernel,
                   std::span<const std::byte> arguments) const = 0;

private:
  virtual const KernelMetadata *findKernel(const std::string &kernel) = 0;
  virtual DeviceVariables loadVariables(int device) = 0;
  virtual KernelSource sourceOf(const std::string &kernel) = 0;

  std::mutex mutex_;
  std::map<int, DeviceVariables> variables_;
  std::map<std::string, Versions> compiled_;
};

/// Runs a launch whose data is the header and then the arguments.
template <class Header>
void runWith(Launch launch, const Header &header, std::span<const std::byte> arguments) {
  // Whole headers only for their alignment: the arguments overwrite all but the first.
  std::vector<Header> data(2 + arguments.size() / sizeof(Header));
  data.front() = header;
  std::copy(arguments.begin(), arguments.end(), reinterpret_cast<std::byte *>(&data[1]));
  launch.data = std::as_bytes(std::span(data));
  runLaunch(launch);
}

class Kernel {
public:
  Kernel(DeviceProgram &program, std::string symbol);

  [[nodiscard]] const KernelMetadata *metadata() const { return program_.metadata(symbol_); }
  [[nodiscard]] const std::string &symbol() const { return symbol_; }
  /// How many blocks of this size a multiprocessor holds at once, by its wavefronts, registers and shared
  /// memory.
  [[nodiscard]] unsigned blocksPerMultiprocessor(std::uint64_t threads, std::size_t dynamicSharedBytes) const;

  /// Compiles the kernel and copies its arguments. The result runs it on `device`, as often as it is called.
  [[nodiscard]] std::function<void()> prepare(const LaunchShape &shape, void *const *arguments,
                                              int device) const;

  /// The most dynamic shared memory that a launch may have, if the program has set that.
  std::optional<std::size_t> chosenSharedLimit;

private:
  DeviceProgram &program_;
  std::string symbol_;
  std::string name_;
};

} // namespace hipshift::emulator
