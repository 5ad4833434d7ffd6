#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipshift::compare {

enum class Role {
  /// What the program computed or says; it must agree.
  Result,
  /// A time or a rate; shown as a ratio.
  Measurement,
  /// About the device or the driver; it may differ.
  Description,
};

/// A word, a number or a punctuation mark of a program's output.
struct Field {
  std::string_view text;
  bool isNumber = false;
  Role role = Role::Result;
  /// For a measurement: its unit as printed, and what it measures.
  std::string_view unit{};
  std::string label{};

  [[nodiscard]] bool isInteger() const;
  [[nodiscard]] double value() const;
};

struct Line {
  std::string_view text;
  std::vector<Field> fields;

  /// The line with its numbers and descriptions blanked: what two runs must share for lines to be paired.
  [[nodiscard]] std::string shape() const;
};

/// Splits a line, and drops its white space. Each of `phrases` is kept whole, as a description.
std::vector<Field> splitFields(std::string_view line, const std::vector<std::string> &phrases = {});

/// A word as it compares: a port prints hipSuccess where the original printed cudaSuccess.
std::string_view withoutApiPrefix(std::string_view word);

} // namespace hipshift::compare
