#pragma once

#include <nlohmann/json_fwd.hpp>

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

// What an emulator saw of a run, beside its results.
namespace hipshift::emulator {

/// One of the two accesses of a race.
struct Party {
  /// "read", "write" or "atomic update".
  std::string action{};
  /// A kernel's signature, "a copy", "a fill" or "the host".
  std::string work{};
  /// "file:line", and the calls that led there; empty outside kernels.
  std::string location{};
  /// "thread (1, 0, 0) of block (0, 0, 0)" or "stream 2", as far as it is known.
  std::string actor{};
};

struct Hazard {
  enum class Kind {
    Race,
    /// A race whose write leaves the value as it was, so that either order gave the same.
    SameValue,
    /// A read of memory that nothing wrote. It has no second party.
    Uninitialised,
  };

  Kind kind = Kind::Race;
  /// "shared" or "global".
  std::string memory{};
  Party first{};
  Party second{};

  /// A headline, and an indented line for each party.
  [[nodiscard]] std::string describe() const;
};

/// Line numbers by file, as the program's folder names it.
using SourceLines = std::map<std::string, std::set<unsigned>>;

struct Observations {
  std::vector<Hazard> hazards{};
  /// The launches of the runs that looked for races, and those that were followed to their end.
  std::uint64_t launches = 0;
  std::uint64_t launchesWatched = 0;
  /// The lines that the launched kernels have code for, and those of them that ran.
  SourceLines lines{};
  SourceLines linesRun{};
  /// By the address of an allocation: the one floating-point type that kernels computed and stored there.
  std::map<std::uint64_t, std::string> storedTypes{};
  bool printed = false;
  bool readClock = false;
  /// Threads handed data over through locks or flags, so another schedule may show other races.
  bool handedOver = false;

  /// Leaves out a hazard whose kind and lines are known already.
  void add(Hazard hazard);
  /// Takes in what another process saw.
  void merge(const Observations &other);
};

nlohmann::ordered_json jsonOf(const Hazard &hazard);
nlohmann::ordered_json jsonOf(const Observations &observations);
Observations observationsOf(const nlohmann::ordered_json &json);

/// Each process of a run adds one line to the file that the harness names.
std::string formatObservationLine(const Observations &observations);
Observations parseObservationLines(std::string_view text);

/// The files and lines of a party's location, innermost first.
std::vector<std::pair<std::string, unsigned>> framesOf(std::string_view location);

} // namespace hipshift::emulator
