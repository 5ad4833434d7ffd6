#pragma once

#include "lib/emulator/protocol/observations.h"

#include <optional>

namespace hipshift::compare {

struct JudgedHazard {
  enum class Side { Candidate, Both, Reference };

  emulator::Hazard hazard;
  Side side = Side::Candidate;
  /// Only the candidate has this hazard, although the reference was checked for it too.
  bool fails = false;
};

/// As reports spell it.
std::string_view nameOf(JudgedHazard::Side side);

/// The lines of device code of one side, as an emulator ran them.
struct LineCoverage {
  std::string target;
  /// Of the kernels that were launched.
  std::size_t lines = 0;
  std::size_t linesRun = 0;
  /// With all the lines of the functions of which nothing ran.
  emulator::SourceLines notRun{};
  /// The lines of device code that the port has changed, where that is known.
  std::optional<std::size_t> changed{};
  emulator::SourceLines changedNotRun{};
};

/// What a verdict rests on.
struct Basis {
  /// "3 lines", "buffer #1 (out)".
  std::vector<std::string> compared{};
  /// What was not compared, each with its reason.
  std::vector<std::string> leftOut{};
  /// Without their parameters. Not known of old or untraced records.
  std::optional<std::vector<std::string>> kernelsRun{};
  std::vector<std::string> kernelsNeverRun{};
  std::optional<LineCoverage> coverage{};
  /// How much was watched for races, in words; empty if nothing was.
  std::string raceChecks{};
  std::vector<JudgedHazard> hazards{};
  /// What the records cannot show.
  std::vector<std::string> lacking{};
};

/// "main.cu:3, 7-9; util.h:12", cut off after so many ranges.
std::string describeLines(const emulator::SourceLines &lines, std::size_t mostRanges);

} // namespace hipshift::compare
