#pragma once

#include "lib/port/port.h"

#include <map>
#include <string>

namespace hipshift::port {

/// One entry of a ported tree.
struct Output {
  enum class Kind { Text, Copy, Link, Folder };

  Kind kind = Kind::Folder;
  /// What it is made from and takes its mode from; empty for what the port adds.
  fs::path original{};
  /// The contents, for Kind::Text. They belong to the Port.
  const std::string *text = nullptr;
};

/// By their path in the port, so that a folder comes just before its contents.
using Outputs = std::map<fs::path, Output>;

/// The sources, build files and support headers.
Outputs textOutputs(const project::Project &project, const Port &port);

/// Those, with the files and links that are copied and all the folders.
Outputs allOutputs(const project::Project &project, const Port &port);

/// What a link of the source's holds in the port. An absolute link into the source would lead back to CUDA,
/// so it becomes a relative one.
fs::path linkInPort(const project::Project &project, const fs::path &link);

} // namespace hipshift::port
