#pragma once

#include "lib/emulator/protocol/observations.h"

namespace hipshift::compare {

/// How the lines of a port's files stand to the original's.
struct PortLines {
  /// By file, for each of the port's lines from the first: the original's line, or 0 for a new one.
  std::map<std::string, std::vector<unsigned>> originals;
  /// The port's lines that are not as in the original.
  emulator::SourceLines changed;
  /// By file: the original's text and the port's.
  std::map<std::string, std::pair<std::string, std::string>> texts;

  void add(const std::string &file, std::string_view original, std::string_view ported);

  /// 0 if there is none.
  [[nodiscard]] unsigned originalOf(const std::string &file, unsigned line) const;
};

} // namespace hipshift::compare
