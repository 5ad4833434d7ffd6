#pragma once

#include "verify/run/remote/machine.h"

namespace hipshift::pipeline {

inline constexpr std::string_view configurationName = "hipshift.toml";

/// A key that stands for an option of the command line, so that both are checked and applied by the same
/// code.
struct Setting {
  std::string option;
  std::vector<std::string> values;
  /// It adds to what the command line gives. Otherwise the command line wins.
  bool accumulates = false;
  /// "FILE:LINE: KEY", for messages.
  std::string origin;
};

/// A [[program]] on top of the [defaults]. Paths are absolute.
struct ProgramEntry {
  std::string name{};
  fs::path source{};
  Arguments arguments{};
  /// Shell commands that build the original and the port.
  std::vector<std::string> cudaCommands{};
  std::vector<std::string> hipCommands{};
  /// Files that the program must write.
  std::vector<std::string> outputs{};
  std::vector<Setting> settings{};
};

struct Configuration {
  fs::path file{};
  /// A file that lists none has one: its own folder.
  std::vector<ProgramEntry> programs{};
  std::vector<run::Machine> machines{};
};

/// Refuses unknown keys, and values of the wrong type, with their line.
Configuration readConfiguration(const fs::path &file);

} // namespace hipshift::pipeline
