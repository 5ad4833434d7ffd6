#pragma once

#include "lib/support/process.h"

namespace hipshift::toolchain {

/// HIPSHIFT_PYTHON, else the python3 on PATH. Throws if there is neither.
fs::path findPython();

/// The start of a command that runs an action of rules/python/ask_python.py.
Arguments askPython(const fs::path &python, const std::string &action);

/// Where the headers that hipshift adds to a PyTorch are kept.
fs::path pytorchHeaderCache();

/// The PyTorch of the user's Python. It may be built for any device.
struct PyTorch {
  fs::path python;
  std::string version{};
  /// As after -std=.
  std::string standard{};
  fs::path cmakePrefix{};
  bool isForRocm = false;
  /// With Python's own.
  std::vector<fs::path> includeFolders{};

  /// That of `findPython()`, else the one that `tools/setup pytorch` has fetched. Asked once.
  static const std::optional<PyTorch> &findIfAny();
  /// Throws, saying what to install, if there is none.
  static const PyTorch &find();

  /// A folder with the headers that it lacks of a build for "cuda" or "rocm".
  [[nodiscard]] fs::path addedHeaders(const std::string &vendor) const;
};

inline constexpr std::string_view howToGetPyTorch = "Activate an environment that has PyTorch, name its "
                                                    "Python in HIPSHIFT_PYTHON, or run `tools/setup pytorch` "
                                                    "(`hipshift-setup pytorch` once installed).";

} // namespace hipshift::toolchain
