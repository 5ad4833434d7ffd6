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
  Address,
  /// Its label suggests a timing or a device's property, but no experiment has confirmed that.
  Guessed,
};

/// A word, a number or a punctuation mark of a program's output.
struct Field {
  std::string_view text;
  bool isNumber = false;
  bool isDeviceName = false;
  Role role = Role::Result;
  /// What its words suggest. That alone never excuses a difference.
  Role guess = Role::Result;
  /// The reference's own runs disagree on it.
  bool varies = false;
  /// How far a result may be off because its rounding follows the device.
  double slack = 0;
  /// For a measurement: its unit as printed, and what it measures.
  std::string_view unit{};
  std::string label{};

  [[nodiscard]] bool isInteger() const;
  [[nodiscard]] double value() const;
};

struct Line {
  std::string_view text;
  std::vector<Field> fields;
};

/// The line with its numbers, addresses and device names blanked: what two runs must share for lines to be
/// paired.
std::string shapeOf(const std::vector<Field> &fields);

/// What stands in another run's line for one field of ours.
struct Answer {
  std::string_view text;
  bool isNumber = false;
  /// The field shares this text with its neighbours, since the two lines are not built alike there.
  bool isShared = false;

  [[nodiscard]] Field field() const { return {.text = text, .isNumber = isNumber}; }
};

/// One for each of `own`.
std::vector<Answer> answersTo(const std::vector<Field> &own, const std::vector<Field> &other);

/// Splits a line, and drops its white space. Each of `phrases` is kept whole, as a description.
std::vector<Field> splitFields(std::string_view line, const std::vector<std::string> &phrases = {});

/// A word as it compares: a port prints hipSuccess where the original printed cudaSuccess.
std::string_view withoutApiPrefix(std::string_view word);

} // namespace hipshift::compare
