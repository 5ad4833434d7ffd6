#pragma once

#include "verify/compare/evidence.h"
#include "verify/compare/text/line_rules.h"

// Gives each field of the reference's text its role, by what its other runs wrote in that place.
namespace hipshift::compare {

/// The same line in the reference's other runs. A run that lacks it has nothing.
struct Witnesses {
  using Text = std::optional<std::string_view>;

  /// One for each of the evidence's steady runs.
  std::vector<Text> steady{};
  /// The repeats with real clocks.
  std::vector<Text> timed{};
  Text otherClocks{};
  Text otherDevice{};
  /// Up to here the run with another device has printed the same kinds of line.
  bool deviceKeptStep = true;
};

class Roles {
public:
  Roles(const LineRules &rules, const Evidence &evidence, const record::Record &reference,
        const record::Record &candidate);

  /// Keeps the names of the devices whole.
  [[nodiscard]] std::vector<Field> split(std::string_view text) const;
  /// Splits lines that follow each other, and guesses at their fields.
  [[nodiscard]] std::vector<Line> read(const std::vector<std::string_view> &texts) const;

  /// Returns false if a run of the reference lacks the line, or builds it otherwise.
  bool assign(Line &line, const Witnesses &witnesses) const;

  /// How the candidate's answer to a field counts. `own` is what was set for the line or its file.
  [[nodiscard]] RowKind judge(const Field &field, const Answer &answer, const Tolerance &own) const;

  [[nodiscard]] const Evidence &evidence() const { return evidence_; }

private:
  struct Answers;

  [[nodiscard]] bool agree(const Field &field, const Answer &answer, const Tolerance &own) const;
  [[nodiscard]] bool isAddress(const Answers &answers) const;
  [[nodiscard]] Role roleOf(Line &line, std::size_t index, const Answers &answers,
                            const Tolerance &own) const;

  const LineRules &rules_;
  const Evidence &evidence_;
  std::vector<std::string> deviceNames_;
};

/// A regular expression for this line and those like it, quoted for the shell, with `settings` after it.
std::string patternFor(const Line &line, std::string_view settings = {});

} // namespace hipshift::compare
