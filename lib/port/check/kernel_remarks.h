#pragma once

#include "lib/port/result.h"
#include "lib/support/process.h"

namespace hipshift::port {

/// With these, Clang says what each kernel takes, and which atomics it has made loops of.
Arguments kernelRemarkOptions();

struct KernelRemarks {
  /// Only those in `sources`.
  std::vector<KernelFigures> kernels;
  std::size_t atomicLoops = 0;

  /// `sources` has the project's, by their path in the port.
  static KernelRemarks in(std::string_view diagnostics, const std::map<fs::path, std::size_t> &sources);

  /// Adds the kernels to the port, and a finding for the loops. `file` is the unit's.
  void addTo(Port &port, std::size_t unit, const fs::path &file, const std::string &chip,
             std::vector<rules::Finding> &findings) const;
};

/// The diagnostics without the remarks, and the lines that say how their files were included.
std::string withoutRemarks(std::string_view diagnostics);

} // namespace hipshift::port
