#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hipshift::rules {

struct NvccOption {
  enum class Kind { Plain, Architecture, Host, Linker, Standard };

  Kind kind = Kind::Plain;
  bool takesValue = false;
  /// Other programs have an option of this name, so it is nvcc's only where it reaches nvcc.
  bool isCommon = false;
  /// Clang's options, with `$1` for the value. Nothing if there is no equivalent, or if `values` decides.
  std::optional<std::string> hip{};
  std::map<std::string, std::string, std::less<>> values{};
  /// Why a change that the user should know of was made.
  std::string note{};
  /// What to do instead, for an option without an equivalent.
  std::string advice{};
};

struct GpuLibrary {
  /// As after -l. `hip` is empty if ROCm has no such library.
  std::vector<std::string> cuda{};
  std::string hip{};
  /// ROCm's CMake package, and the target that it defines.
  std::string package{};
  std::string target{};
  /// How the functions' names start. Both are empty for the runtime.
  std::string cudaPrefix{};
  std::string hipPrefix{};
  std::string advice{};

  [[nodiscard]] bool isRuntime() const { return !hip.empty() && hipPrefix.empty(); }
};

/// The contents of rules/builds/nvcc.toml.
struct BuildRules {
  /// Of two with one name, the first that fits holds.
  std::multimap<std::string, NvccOption, std::less<>> options;
  std::vector<GpuLibrary> libraries;
  std::set<std::string, std::less<>> tools;
  /// The usual names for the folder of the CUDA toolkit.
  std::set<std::string, std::less<>> toolkitVariables;
  std::map<std::string, std::string, std::less<>> cmakeVariables;

  /// The library with this CUDA name, which may end in _static.
  [[nodiscard]] const GpuLibrary *library(std::string_view cudaName) const;
};

const BuildRules &buildRules();

} // namespace hipshift::rules
