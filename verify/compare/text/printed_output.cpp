#include "verify/compare/text/printed_output.h"

#include "lib/support/text.h"
#include "verify/compare/text/aligned_output.h"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <set>

namespace hipshift::compare {
namespace {

using record::Record;

/// Lines are judged in batches, and a heading or unit is looked for only within its batch.
constexpr std::size_t batchLines = 4096;
constexpr std::size_t batchBytes = std::size_t{256} << 10;
/// Past these, only alarming rows and their neighbours are kept, and only so many of each kind.
constexpr std::size_t firstRows = 1000;
constexpr std::size_t mostMeasurements = 20000;

/// "Device 1: <its name>": a machine with more GPUs prints more of these.
bool onlyNamesDevice(const std::vector<Field> &fields) {
  return fields.size() > 2 && toLower(fields.front().text) == "device" &&
         std::ranges::any_of(fields, &Field::isDeviceName) &&
         std::ranges::count_if(
             fields, [](const Field &field) { return field.isNumber && field.guess == Role::Result; }) <= 1;
}

/// Holds what the runs printed to one stream against the reference's first run.
class Comparer {
public:
  Comparer(const Record &reference, const Record &candidate, const LineRules &rules, const Roles &roles,
           bool isError, std::vector<Measurement> &measurements)
      : rules_(rules), roles_(roles),
        base_(isError ? reference.runs.front().err : reference.runs.front().out, rules),
        measurements_(measurements) {
    const auto align = [&](std::deque<AlignedOutput> &into, std::string_view text) {
      into.emplace_back(base_, text, rules, roles);
    };
    const auto traced = [&](const record::TracedOutcome &run) {
      return isError ? std::string_view(run.err) : reference.outputOf(run);
    };
    for (const ProcessResult &run : reference.runs)
      align(timed_, isError ? run.err : run.out);
    for (const ProcessResult &run : candidate.runs)
      align(candidates_, isError ? run.err : run.out);
    const Evidence &evidence = roles.evidence();
    for (const Evidence::Run &run : evidence.steady)
      align(steady_, traced(*run.outcome));
    if (evidence.clocks.outcome != nullptr)
      align(otherClocks_, traced(*evidence.clocks.outcome));
    if (evidence.device.outcome != nullptr)
      align(otherDevice_, traced(*evidence.device.outcome));
    if (evidence.device.trial == Trial::Sound)
      findDeviceShapes();
  }

  PrintedLines run() {
    for (std::size_t first = 0, end = 0; first < base_.size(); first = end) {
      std::vector<std::string_view> texts;
      for (std::size_t bytes = 0; end < base_.size() && texts.size() < batchLines && bytes < batchBytes;
           ++end)
        bytes += texts.emplace_back(base_[end]).size();
      std::vector<Line> lines;
      for (std::size_t line = first; line < end; ++line) {
        addExtras(line);
        // Equal timings count as measurements too, but are not sought all through a long output.
        if (first > 0 && isEverywhereTheSame(line)) {
          add({.kind = RowKind::Same, .reference = {}, .candidate = {}, .remark = {}}, base_[line],
              base_[line]);
          continue;
        }
        if (lines.empty())
          lines = roles_.read(texts);
        compareLine(line, lines[line - first]);
      }
    }
    addExtras(base_.size());
    return std::move(result_);
  }

private:
  /// The kinds of line of which there are more or fewer on another device.
  void findDeviceShapes() {
    const AlignedOutput &other = otherDevice_.front();
    for (std::size_t line = other.firstOutOfStep(); line < base_.size(); ++line)
      if (!other[line])
        deviceShapes_.insert(shapeOf(roles_.split(base_[line])));
    for (const auto &[line, text] : other.extras())
      deviceShapes_.insert(shapeOf(roles_.split(text)));
  }

  [[nodiscard]] bool followsDevice(std::string_view text) const {
    const std::vector<Field> fields = roles_.read({text}).front().fields;
    return onlyNamesDevice(fields) || deviceShapes_.contains(shapeOf(fields));
  }

  [[nodiscard]] bool isEverywhereTheSame(std::size_t line) const {
    const auto isSame = [&](const AlignedOutput &run) { return run[line] == base_[line]; };
    return std::ranges::all_of(timed_, isSame) && std::ranges::all_of(candidates_, isSame);
  }

  void addExtras(std::size_t line) {
    const auto &most = *std::ranges::max_element(
        candidates_, {}, [&](const AlignedOutput &run) { return run.extras().count(line); });
    for (auto [extra, end] = most.extras().equal_range(line); extra != end; ++extra) {
      const bool referenceGrows =
          std::ranges::any_of(timed_, [](const AlignedOutput &run) { return !run.extras().empty(); });
      const RowKind kind = followsDevice(extra->second) ? RowKind::Description
                           : referenceGrows             ? RowKind::Varies
                                                        : RowKind::Differs;
      add({.kind = kind, .reference = {}, .candidate = {}, .remark = "extra line"}, std::nullopt,
          extra->second);
    }
  }

  void compareLine(std::size_t index, Line &line) {
    const auto textsIn = [&](const std::deque<AlignedOutput> &runs) {
      std::vector<Witnesses::Text> texts(runs.size());
      std::ranges::transform(runs, texts.begin(), [&](const AlignedOutput &run) { return run[index]; });
      return texts;
    };
    const bool repeatsItself =
        roles_.assign(line, {textsIn(steady_), textsIn(timed_),
                             otherClocks_.empty() ? std::nullopt : otherClocks_.front()[index],
                             otherDevice_.empty() ? std::nullopt : otherDevice_.front()[index],
                             otherDevice_.empty() || index < otherDevice_.front().firstOutOfStep()});
    std::optional<Row> worst;
    Witnesses::Text worstText;
    for (const AlignedOutput &run : candidates_) {
      Row row = judge(line, run[index]);
      if (!repeatsItself && (row.kind != RowKind::Differs || row.numbers.first.empty()))
        row.kind = RowKind::Varies;
      if (!worst || row.kind > worst->kind) {
        worst = std::move(row);
        worstText = run[index];
      }
    }
    if (worst->kind == RowKind::Varies)
      worst->remark = "varies between the reference's own runs";
    if (worst->kind == RowKind::Varies || worst->kind == RowKind::Unsure)
      worst->rule = "--ignore " + patternFor(line);
    if (worst->kind == RowKind::Measurement || worst->kind > RowKind::Unsure)
      addMeasurements(index, line);
    add(std::move(*worst), line.text, worstText);
  }

  [[nodiscard]] Row judge(const Line &line, const Witnesses::Text &text) const {
    Row row;
    if (!text)
      return {followsDevice(line.text) ? RowKind::Description : RowKind::Differs, {}, {}, "missing line"};
    if (line.fields.empty() && !trim(*text).empty())
      return {RowKind::Differs, {}, {}, "other text"};
    const Tolerance own = rules_.toleranceFor(line.text);
    const std::vector<Answer> answers = answersTo(line.fields, roles_.split(*text));
    LargestErrors largest;
    for (std::size_t index = 0; index < answers.size(); ++index) {
      const Field &field = line.fields[index];
      const Answer &answer = answers[index];
      const RowKind kind = roles_.judge(field, answer, own);
      const bool areNumbers = field.isNumber && answer.isNumber;
      if (kind == RowKind::Differs) {
        const double error = areNumbers && !(field.isInteger() && answer.field().isInteger())
                                 ? std::abs(field.value() - answer.field().value())
                                 : INFINITY;
        largest.absolute = std::max(largest.absolute, error);
        largest.relative = std::max(largest.relative, error / std::abs(field.value()));
      }
      if (kind <= row.kind)
        continue;
      row.kind = kind;
      if (kind == RowKind::Description)
        row.remark = field.role == Role::Address ? "address" : "";
      else if (kind == RowKind::Unsure || kind == RowKind::Differs)
        row.remark =
            areNumbers ? fmt::format("{} against the reference's {}", answer.text, field.text) : "other text";
      if (kind == RowKind::Differs && areNumbers)
        row.numbers = {std::string(field.text), std::string(answer.text)};
    }
    if (const std::string tolerance = toleranceCovering(largest); !tolerance.empty())
      row.rule = "--line " + patternFor(line, tolerance);
    return row;
  }

  void addMeasurements(std::size_t index, const Line &line) {
    std::vector<Measurement> found(line.fields.size());
    for (const auto &[runs, side] :
         {std::pair(&timed_, &Measurement::reference), {&candidates_, &Measurement::candidate}})
      for (const AlignedOutput &run : *runs)
        for (std::size_t field = 0;
             const Answer &answer : answersTo(line.fields, roles_.split(run[index].value_or("")))) {
          if (answer.isNumber && line.fields[field].role == Role::Measurement &&
              line.fields[field].guess == Role::Measurement)
            (found[field].*side).push_back(answer.field().value());
          ++field;
        }
    for (std::size_t field = 0; field < found.size() && measurements_.size() < mostMeasurements; ++field)
      if (!found[field].candidate.empty() && !found[field].reference.empty()) {
        found[field].label = line.fields[field].label;
        found[field].unit = line.fields[field].unit;
        measurements_.push_back(std::move(found[field]));
      }
  }

  void add(Row row, Witnesses::Text reference, Witnesses::Text candidate) {
    const std::size_t alike = ++result_.counts.at(static_cast<std::size_t>(row.kind));
    row.number = result_.total();
    const bool isAlarming = row.kind >= RowKind::Unsure && alike <= firstRows;
    const bool followsAlarm = std::exchange(wasAlarming_, isAlarming);
    if (row.number > firstRows && !isAlarming && !followsAlarm) {
      passedOver_ = {std::move(row), reference, candidate};
      return;
    }
    if (auto &[before, left, right] = passedOver_;
        isAlarming && before.number + 1 == row.number && before.number > 0)
      keep(std::move(before), left, right);
    keep(std::move(row), reference, candidate);
  }

  void keep(Row row, Witnesses::Text reference, Witnesses::Text candidate) {
    row.reference = reference;
    row.candidate = candidate;
    result_.rows.push_back(std::move(row));
  }

  const LineRules &rules_;
  const Roles &roles_;
  Output base_;
  std::deque<AlignedOutput> timed_;
  std::deque<AlignedOutput> steady_;
  /// Each of these two holds at most one run.
  std::deque<AlignedOutput> otherClocks_;
  std::deque<AlignedOutput> otherDevice_;
  std::deque<AlignedOutput> candidates_;
  std::set<std::string> deviceShapes_;
  std::vector<Measurement> &measurements_;
  PrintedLines result_;
  std::tuple<Row, Witnesses::Text, Witnesses::Text> passedOver_;
  bool wasAlarming_ = false;
};

} // namespace

void validate(const CompareOptions &options) { const LineRules rules(options); }

void comparePrintedOutput(const Record &reference, const Record &candidate, const Evidence &evidence,
                          const CompareOptions &options, Comparison &comparison) {
  const LineRules rules(options);
  const Roles roles(rules, evidence, reference, candidate);
  comparison.output = Comparer(reference, candidate, rules, roles, false, comparison.measurements).run();
  if (!evidence.isOld && candidate.hasEvidence)
    comparison.errors = Comparer(reference, candidate, rules, roles, true, comparison.measurements).run();
}

} // namespace hipshift::compare
