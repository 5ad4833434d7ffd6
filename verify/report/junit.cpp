#include "lib/formats/unicode.h"
#include "lib/support/text.h"
#include "verify/report/verification_report.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>
#include <nlohmann/json.hpp>

namespace hipshift::verify_report {
namespace {

using Json = nlohmann::json;

/// XML can hold neither control characters nor U+FFFE and U+FFFF, even as references.
std::string escaped(const std::string &text) {
  std::string visible = formats::asUtf8(text);
  for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    visible = replaceAll(visible, forbidden, "\xEF\xBF\xBD");
  std::vector<std::string> lines;
  for (const std::string_view line : splitLines(visible)) {
    llvm::raw_string_ostream stream(lines.emplace_back());
    llvm::printHTMLEscaped(printable(line), stream);
  }
  return join(lines, "&#10;");
}

std::string textOf(const Json &value) { return value.is_string() ? value.get<std::string>() : "(nothing)"; }

/// The first lines, buffers and files that differ.
std::string detailsOf(const Json &comparison) {
  constexpr std::size_t most = 20;
  std::vector<std::string> details;
  for (const char *key : {"buffers", "files"})
    for (const Json &data : comparison.at(key))
      if (const Json &first = data.at("divergence"); !first.is_null())
        details.push_back(fmt::format("{} {}: {} against the reference's {}", textOf(data.at("name")),
                                      textOf(first.at("place")), textOf(first.at("candidate")),
                                      textOf(first.at("reference"))));
  for (const Json &line : comparison.at("lines"))
    if (line.at("kind") == "differs")
      details.push_back(fmt::format("line {}:\n- {}\n+ {}", line.at("number").get<std::size_t>(),
                                    textOf(line.at("reference")), textOf(line.at("candidate"))));
  details.resize(std::min(details.size(), most));
  return join(details, "\n");
}

struct Suite {
  std::string cases;
  int tests = 0;
  int failures = 0;
  int errors = 0;

  /// What was not checked is an error and not a skip, which CI servers show as green.
  void add(const Json &program, const std::string &name, const Json &outcome, const std::string &details) {
    const bool failed = outcome.at("verdict") == "fail";
    const bool inconclusive = outcome.at("verdict") == "inconclusive";
    ++tests;
    failures += failed ? 1 : 0;
    errors += inconclusive ? 1 : 0;
    cases +=
        fmt::format(R"(    <testcase classname="{}" name="{}">)", escaped(program.at("name")), escaped(name));
    if (failed || inconclusive)
      cases += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", failed ? "failure" : "error",
                           escaped(outcome.at("reason")), escaped(details));
    cases += "</testcase>\n";
  }

  [[nodiscard]] std::string counts() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
  }
};

} // namespace

std::string formatJUnit(const Json &report) {
  Suite all;
  for (const Json &program : report.at("programs")) {
    Suite suite;
    bool isExplained = false;
    for (const Json &comparison : program.at("comparisons")) {
      suite.add(program,
                textOf(comparison.at("candidate")) + " against " + textOf(comparison.at("reference")),
                comparison, detailsOf(comparison));
      isExplained = isExplained || comparison.at("verdict") == program.at("verdict");
    }
    // The port needs a person, say, or the program's folder is missing.
    if (!isExplained)
      suite.add(program, "program", program, "");
    all.cases += fmt::format("  <testsuite name=\"{}\" {} time=\"{:.3f}\">\n{}  </testsuite>\n",
                             escaped(program.at("name")), suite.counts(), program.at("seconds").get<double>(),
                             suite.cases);
    all.tests += suite.tests;
    all.failures += suite.failures;
    all.errors += suite.errors;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}<testsuites name=\"{}\" {}>\n{}</testsuites>\n",
      junitMark, escaped(report.at("title")), all.counts(), all.cases);
}

} // namespace hipshift::verify_report
