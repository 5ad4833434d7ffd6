#include "tests/support/traced_record.h"
#include "tests/support/workspace.h"
#include "verify/compare/verdict/records.h"

#include <random>

namespace hipshift::test {
namespace {

using compare::CompareOptions;
using compare::Verdict;

compare::Comparison compareFile(const std::string &name, std::string_view reference,
                                std::string_view candidate, const CompareOptions &options = {}) {
  return compare(TracedRecord().file(name, reference), TracedRecord().file(name, candidate), options);
}

std::string npy(std::string_view dictionary, const std::vector<double> &values) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
         std::string(dictionary) + bytesOf(values);
}

TEST(OutputFiles, TextAgreesAsStandardOutputDoes) {
  for (const auto &[reference, candidate] : {std::pair("a 1.0000001\nb 2\n", "\xEF\xBB\xBF"
                                                                             "a   1.0000002\r\nb 2\r\n\r\n"),
                                             {"0.001234", "0.001235"},
                                             {"caf\xE9 costs 1.5", "caf\xE9 costs 1.50"}})
    EXPECT_EQ(compareFile("a.txt", reference, candidate).verdict, Verdict::Pass) << reference;
  for (const auto &[reference, candidate] : {std::pair("0.5", "0.6"),
                                             {"0.001234", "0.001236"},
                                             {"1\n2", "1"},
                                             {"1", "1\n2"},
                                             {"", "1"},
                                             {"1,,2", "1,2,"}})
    EXPECT_EQ(compareFile("a.txt", reference, candidate).verdict, Verdict::Fail) << reference;
}

TEST(OutputFiles, AUnitOfTimeExcusesADifferenceOnlyInAnOldRecord) {
  EXPECT_EQ(compareFile("a.txt", "took 3 ms", "took 80 ms").verdict, Verdict::Inconclusive);
  EXPECT_EQ(
      compare(TracedRecord().file("a.txt", "took 3 ms").asOld(), TracedRecord().file("a.txt", "took 80 ms"))
          .verdict,
      Verdict::Pass);
}

TEST(OutputFiles, ACellIsLocatedPastQuotedCommas) {
  EXPECT_EQ(compareFile("t.csv", "name,x\n\"a, b\",1.5\n", "name,x\n\"a, b\",2.5\n").reason,
            "file t.csv at line 2, column 2: 2.5 against the reference's 1.5");
}

TEST(OutputFiles, OneWrongNumberInRandomTextIsLocated) {
  std::mt19937 random(7);
  for (const std::size_t columns : {1, 7, 1500}) {
    constexpr std::size_t count = 3000;
    const std::size_t wrong = random() % count;
    std::string reference;
    std::string candidate;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t value = random() % 1000;
      const char end = (index + 1) % columns == 0 ? '\n' : ' ';
      reference += fmt::format("{}.5{}", value, end);
      candidate += fmt::format("{}.5000001{}", index == wrong ? value + 1 : value, end);
    }
    const compare::Divergence divergence =
        compareFile("a", reference, candidate).files.at(0).divergence.value();
    EXPECT_EQ(divergence.place, fmt::format("line {}, column {}", wrong / columns + 1, wrong % columns + 1));
    EXPECT_EQ(divergence.differing, 1U);
  }
}

TEST(OutputFiles, RulesHoldForTheirFileOrLineAlone) {
  const CompareOptions byFile{.files = {compare::parseToleranceRule("*.log:atol=1")}};
  EXPECT_EQ(compareFile("out/a.log", "7", "8", byFile).verdict, Verdict::Pass);
  EXPECT_EQ(compareFile("a.txt", "7", "8", byFile).verdict, Verdict::Fail);
  const CompareOptions byLine{.lines = {compare::parseToleranceRule("^residual::atol=1e-6")}};
  EXPECT_EQ(compareFile("a", "residual: 1e-9", "residual: 3e-9", byLine).verdict, Verdict::Pass);
  EXPECT_EQ(compareFile("a", "mass: 1e-9", "mass: 3e-9", byLine).verdict, Verdict::Fail);
  record::Record reference;
  reference.runs.emplace_back().out = "residual: 1e-9";
  record::Record candidate;
  candidate.runs.emplace_back().out = "residual: 3e-9";
  EXPECT_EQ(compare::compareRecords(reference, candidate, byLine).verdict, Verdict::Pass);
}

TEST(OutputFiles, ArraysHaveTheTypeOfTheirHeaderOrRule) {
  const std::string byColumns = "{'descr': '<f8', 'fortran_order': True, 'shape': (2, 2), }\n";
  EXPECT_EQ(compareFile("a.npy", npy(byColumns, {1, 2, 3, 4}), npy(byColumns + "   ", {1, 2, 3, 4 + 1e-14}))
                .verdict,
            Verdict::Pass);
  EXPECT_EQ(compareFile("a.npy", npy(byColumns, {1, 2, 3, 4}), npy(byColumns, {1, 5, 3, 4})).reason,
            "file a.npy at [1, 0]: 5 against the reference's 2");
  EXPECT_TRUE(has(compareFile("a.npy", npy(byColumns, {1, 2, 3, 4}),
                              npy("{'descr': '<c16', 'shape': (2,)}", {1, 2, 3, 4}))
                      .reason,
                  "writes <c16 of shape (2)"));
  const CompareOptions typed{.files = {compare::parseToleranceRule("a.bin:type=int16")}};
  EXPECT_EQ(compareFile("a.bin", bytesOf<short>({1, 2, 3}), bytesOf<short>({1, 2, -3}), typed).reason,
            "file a.bin at [2]: -3 against the reference's 3");
  EXPECT_EQ(compareFile("a.bin", "odd", "odd", typed).verdict, Verdict::Inconclusive);
}

TEST(OutputFiles, ADamagedHeaderStillMatchesItselfAndNotOtherData) {
  const std::string whole = npy("{'descr': '<f8', 'fortran_order': False, 'shape': (1, 2), }\n", {1, 2});
  std::mt19937 random(8);
  for (int round = 0; round < 200; ++round) {
    std::string damaged = whole;
    damaged[random() % (whole.size() - 16)] = "'([,:0\0"[random() % 7];
    ASSERT_EQ(compareFile("a.npy", damaged, damaged).verdict, Verdict::Pass) << damaged;
    ASSERT_EQ(compareFile("a.npy", damaged, damaged.substr(0, whole.size() - 1) + "\1").verdict,
              Verdict::Fail)
        << damaged;
  }
}

TEST(OutputFiles, AMissingFileDiffersAndAVaryingOneIsNondeterministic) {
  EXPECT_EQ(compare(TracedRecord().file("a", "1"), TracedRecord()).reason,
            "file a: the candidate does not write it");
  const TracedRecord varying = TracedRecord().file("a", "1 7").nextRun().file("a", "2 7");
  EXPECT_EQ(compare(varying, TracedRecord().file("a", "3 7")).files.at(0).outcome,
            compare::Outcome::Nondeterministic);
  EXPECT_EQ(compare(varying, TracedRecord().file("a", "3 8")).files.at(0).outcome, compare::Outcome::Differs);
}

} // namespace
} // namespace hipshift::test
