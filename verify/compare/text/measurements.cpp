#include "lib/support/text.h"
#include "verify/compare/text/guesses.h"

#include <fmt/format.h>

#include <functional>
#include <optional>

namespace hipshift::compare {
namespace {

bool hasWord(const Line &line, std::initializer_list<std::string_view> stems) {
  // A long line is a list, whose label comes first.
  constexpr std::size_t longestLabel = 256;
  const std::string lower = toLower(line.text.substr(0, longestLabel));
  return std::ranges::any_of(stems, [&](std::string_view stem) { return contains(lower, stem); });
}

bool isRateUnit(std::string_view lower) {
  if (lower.ends_with("flops") || isOneOf(lower, {"gbps", "mbps", "gops", "tops", "fps", "gups"}))
    return true;
  if (!lower.ends_with("/s") && !lower.ends_with("/sec"))
    return false;
  // Bytes or work a second, but not physics such as m/s, km/s or rad/s.
  const std::string_view amount = lower.substr(0, lower.find('/'));
  return isOneOf(amount, {"b", "kb", "mb", "gb", "tb", "kib", "mib", "gib", "tib"}) ||
         amount.ends_with("byte") || amount.ends_with("flop") || amount.ends_with("op") ||
         amount.ends_with("pix") || amount.ends_with("pixel") || (amount.size() > 3 && amount.ends_with('s'));
}

bool isUnit(const Field &field, const Line &line) {
  const std::string lower = toLower(field.text);
  if (field.isNumber || isRateUnit(lower))
    return !field.isNumber;
  const bool isSeconds = isOneOf(lower, {"s", "sec", "secs", "second", "seconds", "cycles", "clocks"});
  if (!isSeconds && !isOneOf(lower, {"ns", "us", "\xC2\xB5s", "\xCE\xBCs", "usec", "usecs", "ms", "msec",
                                     "msecs", "nanoseconds", "microseconds", "milliseconds"}))
    return false;
  // A simulation's clock is a result.
  return !hasWord(line, {"simulated", "simulation time", "time step", "timestep"}) &&
         (!isSeconds || hasWord(line, {"time", "elapsed", "took", "latency", "duration", "finished in",
                                       "done in", "completed in"}));
}

void mark(Field &field, std::string_view unit, std::string label) {
  field.guess = Role::Measurement;
  field.unit = unit;
  field.label = std::move(label);
}

/// `12.5 ms`, `12.5 (ms)`, `Time (ms): 12.5` and `speedup = 3.1`.
void markInline(Line &line) {
  std::vector<Field> &fields = line.fields;
  const auto textAt = [&](std::size_t index) { return index < fields.size() ? fields[index].text : ""; };
  std::string_view::iterator labelStart = line.text.begin();
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (!fields[index].isNumber)
      continue;
    const std::size_t after = index + (isOneOf(textAt(index + 1), {"(", "["}) ? 2 : 1);
    const std::size_t before = index - (isOneOf(textAt(index - 1), {":", "="}) ? 2 : 1);
    std::optional<std::string_view> unit;
    if (after < fields.size() && isUnit(fields[after], line))
      unit = fields[after].text;
    else if (before + 2 == index && isOneOf(textAt(before), {")", "]"}) && before > 1 &&
             isOneOf(textAt(before - 2), {"(", "["}) && isUnit(fields[before - 1], line))
      unit = fields[before - 1].text;
    else if (isOneOf(toLower(textAt(before)), {"speedup", "elapsed", "gflops"}))
      unit = "";
    if (!unit)
      continue;
    std::string_view label(std::min(labelStart, fields[index].text.begin()), fields[index].text.begin());
    label = label.substr(0, label.find_last_not_of(" \t:=") + 1);
    label.remove_prefix(std::min(label.find_first_not_of(" \t,;)]"), label.size()));
    mark(fields[index], *unit, std::string(label));
    labelStart = std::max(fields[index].text.end(), unit->empty() ? labelStart : unit->end());
  }
}

/// The cells of a heading, which tabs, bars, commas or runs of spaces divide.
std::vector<std::string_view> headingCells(std::string_view text) {
  std::vector<std::string_view> cells;
  while (!text.empty()) {
    const std::size_t end = std::min({text.find_first_of("\t|,"), text.find("  "), text.size()});
    if (const std::string_view cell = trim(text.substr(0, end)); !cell.empty())
      cells.push_back(cell);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cells;
}

std::string_view unitIn(std::string_view cell) {
  const std::vector<Field> words = splitFields(cell);
  for (std::size_t index = 0; index < words.size(); ++index)
    // "Device(s)" and "us" are English; a short unit counts only in brackets, and `s` only after a time.
    if (isUnit(words[index], Line{cell, {}}) &&
        (words[index].text.size() > 2 || (index > 0 && isOneOf(words[index - 1].text, {"(", "["}))))
      return words[index].text;
  return {};
}

/// The fields of a row that hold values.
std::vector<Field *> rowCells(Line &line) {
  std::vector<Field *> cells;
  for (Field &field : line.fields)
    if (!isOneOf(field.text, {",", "|", ":"}))
      cells.push_back(&field);
  return cells;
}

bool isBlankOrRule(const Line &line) {
  return line.text.find_first_not_of(" \t-=+|") == std::string_view::npos;
}

/// Marks the rows below a heading such as `Size (Bytes)   Bandwidth(GB/s)`.
void markColumns(std::vector<Line> &lines, std::size_t heading, std::string_view caption) {
  const std::vector<std::string_view> titles = headingCells(lines[heading].text);
  std::vector<std::string_view> units(titles.size());
  std::ranges::transform(titles, units.begin(), unitIn);
  if (titles.size() < 2 || std::ranges::all_of(units, &std::string_view::empty))
    return;
  for (std::size_t row = heading + 1; row < lines.size() && !trim(lines[row].text).empty(); ++row) {
    if (isBlankOrRule(lines[row]))
      continue;
    const std::vector<Field *> cells = rowCells(lines[row]);
    const auto isValue = [](const Field *cell) { return cell->isNumber; };
    if (cells.size() != titles.size() || !std::all_of(cells.begin() + 1, cells.end(), isValue))
      return;
    for (std::size_t column = 0; column < cells.size(); ++column)
      if (!units[column].empty() && cells[column]->isNumber)
        mark(*cells[column], units[column],
             fmt::format("{} [{}]", caption.empty() ? titles[column] : caption, cells.front()->text));
  }
}

/// For a line such as `GPU  0  1  2`: how many columns it numbers. Otherwise 0.
std::size_t axisLength(const Line &line) {
  const auto first = std::ranges::find_if(line.fields, &Field::isNumber);
  for (auto field = first; field != line.fields.end(); ++field)
    if (field->text != std::to_string(field - first))
      return 0;
  return first == line.fields.begin() ? 0 : line.fields.end() - first;
}

/// Marks the matrices, with numbered rows and columns, below a title such as `Latency Matrix (us)`.
void markMatrices(std::vector<Line> &lines, std::size_t title) {
  const std::string_view unit = unitIn(lines[title].text);
  if (unit.empty() || std::ranges::count(lines[title].fields, Role::Measurement, &Field::guess) > 0)
    return;
  std::size_t columns = 0;
  std::string_view axis;
  for (std::size_t row = title + 1; row < lines.size(); ++row) {
    std::vector<Field> &fields = lines[row].fields;
    if (fields.empty())
      continue;
    if (const std::size_t length = axisLength(lines[row])) {
      columns = length;
      axis = trim({lines[row].text.begin(), fields[fields.size() - length].text.begin()});
    } else if (columns > 0 && fields.size() == columns + 1 && std::ranges::all_of(fields, &Field::isNumber)) {
      for (std::size_t column = 0; column < columns; ++column)
        mark(fields[column + 1], unit,
             fmt::format("{} {} [{},{}]", trim(lines[title].text), axis, fields.front().text, column));
    } else {
      return;
    }
  }
}

} // namespace

bool isCalledTime(const Line &line, std::size_t field) {
  const auto own = line.fields.begin() + static_cast<std::ptrdiff_t>(field);
  const auto first = std::ranges::find_if(line.fields, &Field::isNumber);
  // A unit before the first number holds for all of them. One after it counts here even on a line about a
  // time step.
  if (!unitIn({line.text.begin(), first->text.begin()}).empty() ||
      (own + 1 != line.fields.end() && isUnit(own[1], Line{"time", {}})))
    return true;
  const auto previous =
      std::find_if(std::make_reverse_iterator(own), line.fields.rend(), std::mem_fn(&Field::isNumber));
  // What follows is the next number's label, if there is one.
  const bool isLast = std::none_of(own + 1, line.fields.end(), std::mem_fn(&Field::isNumber));
  return std::any_of(previous.base(), isLast ? line.fields.end() : own, [](const Field &word) {
    const std::string lower = toLower(word.text);
    // Longer than physics such as rad/s.
    return isRateUnit(lower) || (lower.ends_with("/s") && lower.size() > 5) ||
           isOneOf(lower, {"ns", "ms", "sec", "second", "time", "runtime", "clocks", "cycles", "ticks",
                           "waiting", "latency", "bandwidth", "throughput"});
  });
}

void takeUnitFromName(Line &line, std::size_t field) {
  std::vector<Field> &fields = line.fields;
  const std::size_t before = field - (field > 1 && isOneOf(fields[field - 1].text, {":", "="}) ? 2 : 1);
  if (before >= fields.size())
    return;
  const std::string_view name = fields[before].text;
  const Field suffix{.text = name.substr(name.rfind('_') + 1)};
  if (isUnit(suffix, Line{"time", {}}) || toLower(suffix.text).ends_with("ups"))
    mark(fields[field], suffix.text, std::string(name));
}

void guessMeasurements(std::vector<Line> &lines) {
  std::size_t paragraph = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].fields.empty()) {
      paragraph = index + 1;
      continue;
    }
    markInline(lines[index]);
    if (std::ranges::all_of(lines[index].fields, &Field::isNumber))
      continue;
    if (std::ranges::none_of(lines[index].fields, &Field::isNumber))
      markColumns(lines, index, paragraph < index ? trim(lines[paragraph].text) : "");
    markMatrices(lines, index);
  }
}

} // namespace hipshift::compare
