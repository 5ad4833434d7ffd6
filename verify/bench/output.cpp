#include "verify/bench/output.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

#include <charconv>
#include <cmath>

namespace hipshift::bench {
namespace {

constexpr int outputFormat = 1;
constexpr int mostDevices = 1024;

class Line {
public:
  explicit Line(std::string_view text) : text_(text), fields_(split(text, '\t')) {}

  /// Whether the line is of this kind, in which case it must have `count` more fields.
  [[nodiscard]] bool is(std::string_view kind, std::size_t count) const {
    if (fields_.front() != kind)
      return false;
    require(fields_.size() == count + 1);
    return true;
  }
  [[nodiscard]] std::string text(std::size_t field) const { return std::string(fields_[field]); }

  template <class Number> [[nodiscard]] Number number(std::size_t field) const {
    require(field < fields_.size());
    const std::string_view digits = fields_[field];
    Number value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    require(error == std::errc() && end == digits.data() + digits.size() && std::isfinite(value) &&
            !digits.starts_with('-'));
    return value;
  }

  void require(bool holds) const {
    if (!holds)
      throw badInput("a benchmark's line is malformed: {}", printable(text_.substr(0, 200)));
  }

private:
  std::string_view text_;
  std::vector<std::string_view> fields_;
};

void readLine(const Line &line, Output &output) {
  const auto device = [&] {
    const int number = line.number<int>(1);
    line.require(output.addresses.contains(number));
    return number;
  };
  if (line.is("device", 2)) {
    line.require(line.number<int>(1) < mostDevices);
    output.addresses[line.number<int>(1)] = toLower(line.text(2));
  } else if (line.is("value", 8)) {
    const Quantity quantity = {line.text(2), line.text(3), line.text(4), line.number<std::uint64_t>(5),
                               line.text(7), line.text(8)};
    line.require(quantity.axis != "peer" || quantity.position < output.addresses.size());
    output.values.push_back({device(), quantity, line.number<double>(6)});
  } else if (line.is("check", 3)) {
    output.checks.push_back({device(), line.text(2), line.text(3) == "passed"});
  } else if (line.is("note", 2)) {
    output.notes.emplace(device(), line.text(2));
  } else if (line.is("end", 0)) {
    output.isComplete = true;
  }
}

} // namespace

Output parseOutput(std::string_view text) {
  Output output;
  for (const std::string_view each : splitLines(text.substr(0, text.rfind('\n') + 1))) {
    const Line line(each);
    if (each.starts_with("hipshift-bench\t") && line.number<int>(1) > outputFormat)
      throw badInput("the benchmark is from a newer hipshift: its format is {}, and this one reads {}",
                     line.text(1), outputFormat);
    if (line.is("hipshift-bench", 3))
      output.benchmark = line.text(2);
    else if (!output.benchmark.empty())
      readLine(line, output);
  }
  return output;
}

} // namespace hipshift::bench
