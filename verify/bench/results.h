#pragma once

#include "verify/bench/output.h"
#include "verify/bench/suite.h"
#include "verify/compare/verdict.h"
#include "verify/record/record.h"

#include <optional>

namespace hipshift::bench {

/// Starts the `notRun` of a record whose benchmark was left out on purpose.
inline constexpr std::string_view skippedPrefix = "skipped: ";

/// One GPU under one target.
struct Column {
  /// Differs from every other column's.
  std::string name{};
  /// Where its records came from; empty for those just made.
  std::string source{};
  std::string machine{};
  std::string target{};
  /// As its programs number the GPUs.
  int ordinal = 0;
  record::Device device{};
  std::string driver{};
  std::string compiler{};

  /// The target, with its machine and source.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] bool sharesMachineWith(const Column &other) const {
    return source == other.source && machine == other.machine;
  }
  [[nodiscard]] bool sharesGpuWith(const Column &other) const {
    return sharesMachineWith(other) && device.pciAddress == other.device.pciAddress;
  }
};

struct Row {
  const Benchmark *benchmark = nullptr;
  Quantity quantity;
  /// By column, a value for each repeat.
  std::map<std::size_t, std::vector<double>> samples{};

  /// NaN where the column has no value.
  [[nodiscard]] double median(std::size_t column) const;
};

enum class State { Passed, Failed, Skipped, Inconclusive };

std::string_view nameOf(State state);

/// How one benchmark went on one target.
struct Outcome {
  const Benchmark *benchmark = nullptr;
  /// The target, with its machine and source.
  std::string place;
  State state = State::Inconclusive;
  std::string reason{};
  std::vector<Output::Check> checks{};
};

struct Note {
  const Benchmark *benchmark = nullptr;
  std::size_t column = 0;
  std::string text;
};

/// Records of any machines and targets as one table. Only a benchmark that passed on a real GPU adds values.
struct Results {
  std::vector<Outcome> outcomes;
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<Note> notes;
  std::size_t baseline = 0;

  /// Records of one `source` and machine are taken to have run on the same GPUs. Throws for a record that is
  /// not a benchmark's.
  void add(const record::Record &record, const std::string &source);
  /// Takes a column's number, from 1, or its target, or a part of its name.
  void chooseBaseline(std::string_view choice);

  /// Whether the row stands for its series in a table: of a curve, that is the last point.
  [[nodiscard]] bool isHeadline(const Row &row) const;
  /// In the row's unit.
  [[nodiscard]] std::optional<double> peakOf(const Row &row, std::size_t column) const;
  [[nodiscard]] compare::Verdict verdict() const;
};

} // namespace hipshift::bench
