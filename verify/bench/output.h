#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// What one run of a benchmark prints. docs/bench.md describes the lines.
namespace hipshift::bench {

/// What is measured, whichever GPU measures it.
struct Quantity {
  std::string figure;
  std::string series;
  /// What `position` counts; empty if the series has one value, and "peer" for the GPU that receives.
  std::string axis{};
  std::uint64_t position = 0;
  std::string unit{};
  /// "memory" or "link", if it can be held against that peak.
  std::string peak{};

  bool operator==(const Quantity &) const = default;
};

struct Output {
  struct Value {
    int device = 0;
    Quantity quantity;
    double value = 0;
  };
  struct Check {
    int device = 0;
    std::string name;
    bool passed = false;
  };

  std::string benchmark;
  /// Each device's place on the PCI bus, in lower case.
  std::map<int, std::string> addresses;
  std::vector<Value> values;
  std::vector<Check> checks;
  std::multimap<int, std::string> notes;
  /// False if the program stopped early.
  bool isComplete = false;
};

/// Passes over lines of other kinds, as a driver may print, and a last line that is cut off. Throws on a
/// malformed line of its own, and on a newer format.
Output parseOutput(std::string_view text);

} // namespace hipshift::bench
