#pragma once

#include "lib/port/result.h"

namespace hipshift::port {

/// The least able compiler that reads a file.
enum class Reader { C, Cxx, Gpu };

/// A source on its way from the renaming port to the kept one.
struct KeptFile {
  const project::SourceFile *source = nullptr;
  const PortedFile *ported = nullptr;
  /// Those that the generated folder has not taken over.
  std::vector<source::Edit> edits{};
  std::string_view ownSwitch{};
  Reader reader = Reader::Gpu;
  /// Whoever compiles it has included a generated header first.
  bool isServed = true;
  /// It is part of another project's library, which knows HIP.
  bool isVendored = false;

  [[nodiscard]] bool isForNvidiaOnly(source::TokenIndex token) const;
};

/// In the order of the project's sources.
std::vector<KeptFile> startKeeping(const project::Project &project, const rules::RuleSet &rules,
                                   const Port &port);

/// Whether a generated header can stand in for the one that is included.
bool canForward(const project::Include &include, const rules::RuleSet &rules);

} // namespace hipshift::port
