#pragma once

#include "lib/project/project.h"
#include "lib/rewrite/finding.h"

namespace hipshift {

struct PortOptions {
  /// False ports from tokens alone, and needs no CUDA headers.
  bool parse = true;
  unsigned jobs = 1;
};

struct PortedFile {
  std::string text;
  std::size_t edits = 0;
  bool parsed = false;
};

/// A project's port, not yet written anywhere.
struct Port {
  /// In the order of the project's sources.
  std::vector<PortedFile> files;
  /// The support headers that the files need, by their path in the port.
  std::map<fs::path, std::string> supportHeaders;
  std::vector<Finding> findings;

  [[nodiscard]] std::size_t count(Severity severity) const;
};

Port portProject(const Project &project, const RuleSet &rules, const PortOptions &options);

} // namespace hipshift
