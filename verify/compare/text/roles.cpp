#include "verify/compare/text/roles.h"

#include "lib/support/text.h"
#include "verify/compare/text/guesses.h"
#include "verify/trace/trace_events.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <cmath>

namespace hipshift::compare {
namespace {

/// As `%p`, `%lx` or `%lu` prints it; 0 if it is none.
std::uint64_t addressIn(std::string_view text, int base) {
  constexpr std::uint64_t lowest = 1 << 16;
  const std::string digits(text);
  char *end = nullptr;
  const std::uint64_t value = std::strtoull(digits.c_str(), &end, base);
  return *end == '\0' && value >= lowest ? value : 0;
}

/// Whether a number has moved by far more than the reference's steady runs differ.
bool standsOut(const Answer &moved, const std::vector<Answer> &steady) {
  constexpr double far = 100;
  if (!moved.isNumber || !std::ranges::all_of(steady, &Answer::isNumber))
    return false;
  const auto [least, most] =
      std::ranges::minmax(steady, {}, [](const Answer &answer) { return answer.field().value(); });
  const double low = least.field().value();
  const double high = most.field().value();
  const double value = moved.field().value();
  return std::abs(value - low) > far * (high - low) ||
         (high < 4 * low && (value > far * high || value * far < low));
}

} // namespace

/// What each witness has for one field.
struct Roles::Answers {
  std::vector<Answer> steady;
  std::vector<Answer> timed;
  std::optional<Answer> otherClocks;
  std::optional<Answer> otherDevice;
  bool deviceKeptStep = true;
};

Roles::Roles(const LineRules &rules, const Evidence &evidence, const record::Record &reference,
             const record::Record &candidate)
    : rules_(rules), evidence_(evidence), deviceNames_{trace::otherDeviceName} {
  for (const record::Record *record : {&reference, &candidate})
    for (const record::Device &device : record->devices)
      if (std::ranges::count(deviceNames_, device.name) == 0)
        deviceNames_.push_back(device.name);
  // One name may start another.
  std::ranges::sort(deviceNames_, std::greater(), &std::string::size);
}

std::vector<Field> Roles::split(std::string_view text) const { return splitFields(text, deviceNames_); }

std::vector<Line> Roles::read(const std::vector<std::string_view> &texts) const {
  std::vector<Line> lines(texts.size());
  std::ranges::transform(texts, lines.begin(),
                         [&](std::string_view text) { return Line{text, split(text)}; });
  guessMeasurements(lines);
  std::ranges::for_each(lines, guessDescriptions);
  return lines;
}

bool Roles::agree(const Field &field, const Answer &answer, const Tolerance &own) const {
  if (!field.isNumber || !answer.isNumber)
    return withoutApiPrefix(field.text) == withoutApiPrefix(answer.text);
  return rules_.numbersAgree(field, answer.field(), own) ||
         std::abs(field.value() - answer.field().value()) < field.slack;
}

/// It lies in the process's memory in each run, and moves with that.
bool Roles::isAddress(const Answers &answers) const {
  const std::vector<Evidence::Run> &runs = evidence_.steady;
  if (runs.empty() || answers.steady.size() != runs.size())
    return false;
  const auto differs = [&](const Answer &answer) { return answer.text != answers.steady.front().text; };
  const bool moves =
      std::ranges::any_of(answers.steady, differs) || std::ranges::any_of(answers.timed, differs);
  const bool memoryStays = runs.size() > 1 && runs[0].mappings == runs[1].mappings;
  const bool hasPrefix = answers.steady.front().text.starts_with("0x");
  for (const int base : {10, 16}) {
    // Plain numbers of 32 bits lie in some mapping by chance.
    const auto isMapped = [&](const Answer &answer) {
      const std::uint64_t address = addressIn(answer.text, base);
      return (hasPrefix || address >> 32 != 0) &&
             std::ranges::any_of(runs[&answer - answers.steady.data()].mappings, [&](const auto &range) {
               return address >= range[0] && address < range[1];
             });
    };
    if ((moves || (memoryStays && hasPrefix)) && std::ranges::all_of(answers.steady, isMapped))
      return true;
  }
  return false;
}

Role Roles::roleOf(Line &line, std::size_t index, const Answers &answers, const Tolerance &own) const {
  constexpr double largestRounding = 1e-3;
  constexpr double roundingMargin = 16;
  Field &field = line.fields[index];
  const auto anyDisagrees = [&](const Field &with, const std::vector<Answer> &others) {
    return std::ranges::any_of(others, [&](const Answer &other) { return !agree(with, other, own); });
  };
  const bool timedVaries = anyDisagrees(field, answers.timed);
  const auto seemsTime = [&] {
    return field.guess == Role::Measurement || (field.isNumber && isCalledTime(line, index));
  };
  if (answers.steady.empty()) {
    if (timedVaries && seemsTime())
      return Role::Measurement;
    return evidence_.isOld || field.guess == Role::Result ? field.guess : Role::Guessed;
  }

  const Field steady = answers.steady.front().field();
  const bool steadyVaries = anyDisagrees(steady, answers.steady);
  const auto moved = [&](const std::optional<Answer> &other) {
    return other && !agree(steady, *other, own) && (!steadyVaries || standsOut(*other, answers.steady));
  };
  if (isAddress(answers))
    return Role::Address;
  const Trial clocks = evidence_.clocks.trial;
  if (moved(answers.otherClocks) && (clocks == Trial::Sound || seemsTime()))
    return Role::Measurement;
  const Trial device = evidence_.device.trial;
  if (moved(answers.otherDevice) &&
      (device == Trial::Sound ||
       (answers.deviceKeptStep && (field.isNumber || field.guess == Role::Description)))) {
    const double error = std::abs(steady.value() - answers.otherDevice->field().value());
    // A reduction with one block for each multiprocessor rounds differently on another device, and is still a
    // result.
    if (!steady.isNumber || steady.isInteger() || !answers.otherDevice->isNumber ||
        error > largestRounding * std::abs(steady.value()))
      return Role::Description;
    field.slack = roundingMargin * error;
    return Role::Result;
  }
  // The runs with real clocks serve as a second experiment with changed clocks.
  if (clocks != Trial::Needless && !steadyVaries &&
      (timedVaries || !agree(field, answers.steady.front(), own)) && seemsTime())
    return Role::Measurement;
  if (steadyVaries && evidence_.readsRealDeviceClock && seemsTime())
    return Role::Measurement;
  // The experiment leaves most of the device's features as they are, so a "yes" may still be one.
  const bool isOpen = field.guess == Role::Measurement
                          ? clocks == Trial::Missing || clocks == Trial::Upset
                          : field.guess == Role::Description && device != Trial::Needless &&
                                (device != Trial::Sound || !field.isNumber);
  return isOpen ? Role::Guessed : Role::Result;
}

bool Roles::assign(Line &line, const Witnesses &witnesses) const {
  const Tolerance own = rules_.toleranceFor(line.text);
  const bool isAllResults = rules_.isAllResults(line.text);
  std::vector<Answers> answers(line.fields.size());
  bool isThere = true;
  const auto hear = [&](const Witnesses::Text &text, auto keep) {
    if (text)
      for (std::size_t index = 0; const Answer &answer : answersTo(line.fields, split(*text)))
        keep(answers[index++], answer);
    return text && (!line.fields.empty() || trim(*text).empty());
  };
  for (const Witnesses::Text &text : witnesses.steady)
    hear(text, [](Answers &into, const Answer &answer) { into.steady.push_back(answer); });
  for (const Witnesses::Text &text : witnesses.timed)
    isThere =
        hear(text, [](Answers &into, const Answer &answer) { into.timed.push_back(answer); }) && isThere;
  hear(witnesses.otherClocks, [](Answers &into, const Answer &answer) { into.otherClocks = answer; });
  hear(witnesses.otherDevice, [](Answers &into, const Answer &answer) { into.otherDevice = answer; });

  for (std::size_t index = 0; index < answers.size(); ++index) {
    Field &field = line.fields[index];
    answers[index].deviceKeptStep = witnesses.deviceKeptStep;
    if (isAllResults || !field.isDeviceName)
      field.role = isAllResults ? Role::Result : roleOf(line, index, answers[index], own);
    if (field.role == Role::Measurement && field.isNumber && field.guess != Role::Measurement)
      takeUnitFromName(line, index);
    field.varies = (field.role == Role::Result || field.role == Role::Guessed) &&
                   std::ranges::any_of(answers[index].timed,
                                       [&](const Answer &answer) { return !agree(field, answer, own); });
  }
  return isThere;
}

RowKind Roles::judge(const Field &field, const Answer &answer, const Tolerance &own) const {
  const bool isOneWord = !answer.text.empty() && answer.text.find_first_of(" \t") == std::string_view::npos;
  // A field that may differ must still be present in the candidate, with no extra text in its place.
  const bool standsIn = answer.isShared || isOneWord || (!field.isNumber && !answer.text.empty());
  if (field.varies)
    return RowKind::Varies;
  if (field.role == Role::Measurement && standsIn && (answer.isShared || answer.isNumber || !field.isNumber))
    return RowKind::Measurement;
  if (field.role == Role::Description && standsIn)
    return RowKind::Description;
  if (field.role == Role::Address && (addressIn(answer.text, 10) != 0 || addressIn(answer.text, 16) != 0))
    return RowKind::Description;
  if (agree(field, answer, own))
    return RowKind::Same;
  return field.role == Role::Guessed && standsIn ? RowKind::Unsure : RowKind::Differs;
}

std::string patternFor(const Line &line, std::string_view settings) {
  constexpr std::size_t longest = 40;
  // Its longest run of words.
  std::string_view best;
  std::string_view run;
  for (const Field &field : line.fields) {
    const bool isFixed =
        !field.isNumber && !field.isDeviceName && !field.varies && field.role == Role::Result;
    run = !isFixed ? "" : run.empty() ? field.text : std::string_view(run.begin(), field.text.end());
    best = run.size() > best.size() && run.size() <= longest ? run : best;
  }
  return shellCommand({(best.empty() ? "." : llvm::Regex::escape(best)) + (settings.empty() ? "" : ":") +
                       std::string(settings)});
}

} // namespace hipshift::compare
