#include "verify/bench/results.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/compare/speed/peaks.h"
#include "verify/compare/speed/statistics.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace hipshift::bench {
namespace {

using compare::Verdict;
using record::Device;
using record::Record;

const Benchmark &benchmarkOf(const Record &record, const std::vector<Output> &outputs) {
  const auto *found = std::ranges::find(suite, record.job.program, &Benchmark::name);
  const bool printedOtherwise =
      !outputs.empty() && record.runs.front().succeeded() && outputs.front().benchmark != record.job.program;
  if (found == suite.end() || printedOtherwise)
    throw badInput("it is a record of '{}', which is not one of the benchmarks",
                   printable(record.job.program));
  return *found;
}

std::string placeOf(const std::string &target, const std::string &machine, const std::string &source) {
  return target + (machine.empty() ? "" : "@" + machine) + (source.empty() ? "" : " in " + source);
}

std::string firstLine(std::string_view text) { return std::string(split(trim(text), '\n').front()); }

std::pair<State, std::string> judge(const Benchmark &benchmark, const Record &record,
                                    const std::vector<Output> &outputs) {
  for (const Output &output : outputs)
    for (const Output::Check &check : output.checks)
      if (!check.passed)
        return {State::Failed, fmt::format("wrong results on GPU {}: {}", check.device, check.name)};
  if (!record.fault.empty())
    return {State::Failed, firstLine(record.fault)};
  if (record.notRun.starts_with(skippedPrefix))
    return {State::Skipped, record.notRun.substr(skippedPrefix.size())};
  if (!record.notRun.empty() || outputs.empty())
    return {State::Inconclusive, record.notRun.empty() ? "it did not run" : record.notRun};
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const ProcessResult &run = record.runs[index];
    if (const std::size_t at = run.err.find("error while loading shared libraries");
        benchmark.needsBlas && at != std::string::npos)
      return {State::Skipped,
              "the vendor's BLAS cannot be loaded: " + firstLine(run.err.substr(run.err.find(':', at) + 1))};
    if (!run.succeeded())
      return {State::Inconclusive, fmt::format("it {}: {}", run.describeEnding(), firstLine(run.err))};
    if (!outputs[index].isComplete || outputs[index].checks.empty())
      return {State::Inconclusive, "its output ends early"};
  }
  return {State::Passed, ""};
}

/// The runtime may number the GPUs otherwise than the driver, or hide some.
Device deviceAt(const Record &record, const std::string &address) {
  const auto found = std::ranges::find(record.devices, address,
                                       [](const Device &device) { return toLower(device.pciAddress); });
  Device device =
      found != record.devices.end() ? *found : Device{.name = "GPU", .architecture = {}, .pciAddress = {}};
  device.pciAddress = address;
  return device;
}

/// Names say only as much as it takes to tell the columns apart.
void nameColumns(std::vector<Column> &columns) {
  const auto build = [](const Column &column, bool withSource) {
    return fmt::format("{}, {}", column.device.name,
                       placeOf(column.target, column.machine, withSource ? column.source : ""));
  };
  for (Column &column : columns) {
    const bool hasSiblings = std::ranges::any_of(columns, [&](const Column &other) {
      return other.sharesMachineWith(column) && !other.sharesGpuWith(column);
    });
    const bool needsSource = std::ranges::any_of(columns, [&](const Column &other) {
      return other.source != column.source && other.device.name == column.device.name;
    });
    column.name = (hasSiblings ? fmt::format("GPU {}: ", column.ordinal) : "") + build(column, needsSource);
  }
}

/// Figures keep the order of their first rows.
void groupByFigure(std::vector<Row> &rows) {
  std::map<std::string, std::size_t> order;
  for (const Row &row : rows)
    order.emplace(row.quantity.figure, order.size());
  std::ranges::stable_sort(rows, {}, [&](const Row &row) { return order.at(row.quantity.figure); });
}

/// Appends the item unless there is one that `matches`, and returns the index.
template <class Item, class Test>
std::size_t indexFor(std::vector<Item> &items, const Item &item, Test matches) {
  const std::size_t index = std::ranges::find_if(items, matches) - items.begin();
  if (index == items.size())
    items.push_back(item);
  return index;
}

} // namespace

std::string Column::place() const { return placeOf(target, machine, source); }

double Row::median(std::size_t column) const {
  const auto found = samples.find(column);
  return compare::median(found != samples.end() ? found->second : std::vector<double>());
}

std::string_view nameOf(State state) {
  constexpr std::array names = {"passed", "failed", "skipped", "inconclusive"};
  return names[static_cast<std::size_t>(state)];
}

void Results::add(const Record &record, const std::string &source) {
  std::vector<Output> outputs(record.runs.size());
  std::ranges::transform(record.runs, outputs.begin(), parseOutput, &ProcessResult::out);
  const Benchmark &benchmark = benchmarkOf(record, outputs);
  Outcome outcome{.benchmark = &benchmark, .place = placeOf(record.job.target, record.machine, source)};
  if (std::ranges::any_of(outcomes, [&](const Outcome &known) {
        return known.benchmark == &benchmark && known.place == outcome.place;
      }))
    throw badInput("{} on {} is given twice; keep each machine's records in a folder of its own",
                   benchmark.name, outcome.place);
  std::tie(outcome.state, outcome.reason) = judge(benchmark, record, outputs);
  for (const Output &output : outputs)
    for (const Output::Check &check : output.checks) {
      const auto isSame = [&](const Output::Check &known) {
        return known.device == check.device && known.name == check.name;
      };
      outcome.checks[indexFor(outcome.checks, check, isSame)].passed &= check.passed;
    }
  outcomes.push_back(outcome);
  std::ranges::stable_sort(outcomes, {}, &Outcome::benchmark);
  if (outcome.state != State::Passed || !record.ranOnGpu())
    return;

  const auto columnOf = [&](const Output &output, int ordinal) {
    const Column column = {.source = source,
                           .machine = record.machine,
                           .target = record.job.target,
                           .ordinal = ordinal,
                           .device = deviceAt(record, output.addresses.at(ordinal)),
                           .driver = record.driver,
                           .compiler = record.job.compiler};
    const std::size_t index = indexFor(columns, column, [&](const Column &known) {
      return known.sharesGpuWith(column) && known.target == column.target && known.ordinal == ordinal;
    });
    if (!contains(columns[index].compiler, column.compiler))
      columns[index].compiler += "; " + column.compiler;
    return index;
  };
  for (const Output &output : outputs)
    for (const Output::Value &value : output.values) {
      const auto isSame = [&](const Row &row) {
        return row.benchmark == &benchmark && row.quantity == value.quantity;
      };
      rows[indexFor(rows, {&benchmark, value.quantity}, isSame)]
          .samples[columnOf(output, value.device)]
          .push_back(value.value);
    }
  if (!outputs.front().values.empty())
    for (const auto &[ordinal, text] : outputs.front().notes)
      notes.push_back({&benchmark, columnOf(outputs.front(), ordinal), text});
  groupByFigure(rows);
  nameColumns(columns);
}

void Results::chooseBaseline(std::string_view choice) {
  std::vector<std::string> choices;
  std::vector<std::size_t> exact;
  std::vector<std::size_t> partial;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    choices.push_back(fmt::format("\n  {}  {}", index + 1, printable(columns[index].name)));
    if (choice == std::to_string(index + 1) || choice == columns[index].target)
      exact.push_back(index);
    if (contains(toLower(columns[index].name + "\n" + columns[index].source), toLower(choice)))
      partial.push_back(index);
  }
  const bool isNumber = choice.size() < 3 && choice.find_first_not_of("0123456789") == std::string_view::npos;
  const std::vector<std::size_t> &found = exact.empty() && !isNumber ? partial : exact;
  if (found.empty())
    throw badInput("no column matches the baseline '{}'{}", choice,
                   choices.empty() ? ", as nothing was timed" : "; choose from:" + join(choices, ""));
  baseline = found.front();
}

bool Results::isHeadline(const Row &row) const {
  const Quantity &own = row.quantity;
  const auto isPassedIn = [&](const auto &entry) {
    return std::ranges::any_of(rows, [&](const Row &other) {
      return other.quantity.position > own.position && other.quantity.series == own.series &&
             other.quantity.figure == own.figure && other.samples.contains(entry.first);
    });
  };
  return own.axis == "peer" || !std::ranges::all_of(row.samples, isPassedIn);
}

std::optional<double> Results::peakOf(const Row &row, std::size_t column) const {
  const Device &device = columns[column].device;
  const std::optional<double> bytes = row.quantity.peak == "memory" ? compare::peakMemoryBandwidth(device)
                                      : row.quantity.peak == "link" ? compare::peakLinkBandwidth(device)
                                                                    : std::nullopt;
  return bytes ? std::optional(*bytes / 1e9) : std::nullopt;
}

Verdict Results::verdict() const {
  const auto any = [&](State state) {
    return std::ranges::find(outcomes, state, &Outcome::state) != outcomes.end();
  };
  if (any(State::Failed))
    return Verdict::Fail;
  return any(State::Inconclusive) || !any(State::Passed) ? Verdict::Inconclusive : Verdict::Pass;
}

} // namespace hipshift::bench
