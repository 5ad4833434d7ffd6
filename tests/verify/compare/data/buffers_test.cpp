#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "tests/support/traced_record.h"
#include "tests/support/workspace.h"
#include "verify/compare/verdict/records.h"
#include "verify/report/data_table.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace hipshift::test {
namespace {

using compare::CompareOptions;
using compare::Outcome;
using compare::Verdict;
using record::Record;

using Floats = std::vector<float>;
using Integers = std::vector<int>;
using Traces = Workspace;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

CompareOptions withRule(const std::string &rule) { return {.buffers = {compare::parseToleranceRule(rule)}}; }

template <class T> TracedRecord runsOf(std::string_view type, const std::vector<std::vector<T>> &runs) {
  TracedRecord record;
  for (const std::vector<T> &values : runs)
    (&values == &runs.front() ? record : record.nextRun()).buffer(type, bytesOf(values));
  return record;
}

template <class T>
compare::DataResult resultOf(std::string_view type, const std::vector<std::vector<T>> &reference,
                             const std::vector<T> &candidate, const CompareOptions &options = {}) {
  return compare(runsOf(type, reference), runsOf<T>(type, {candidate}), options).buffers.at(0);
}

template <class T>
bool agree(std::string_view type, T reference, T candidate, const CompareOptions &options = {}) {
  return resultOf<T>(type, {{reference, T{}}}, {candidate, T{}}, options).outcome == Outcome::Same;
}

TEST(Buffers, DefaultTolerancesSuitTheType) {
  EXPECT_TRUE(agree("float", 1.0F, 1.000005F));
  EXPECT_FALSE(agree("float", 1.0F, 1.00002F));
  EXPECT_TRUE(agree("double", 1.0, 1 + 1e-12));
  EXPECT_FALSE(agree("double", 1.0, 1 + 1e-8));
  EXPECT_TRUE(agree<std::uint16_t>("__half", 0x3C00, 0x3C01));
  EXPECT_FALSE(agree<std::uint16_t>("__half", 0x3C00, 0x3C08));
  EXPECT_FALSE(agree<std::int64_t>("long", (1LL << 62) + 1, 1LL << 62));
  EXPECT_FALSE(agree("int", 1000000, 1000001, {.relative = 0.1}));
}

TEST(Buffers, NansInfinitiesAndZerosHaveTheirOwnRules) {
  EXPECT_TRUE(agree("float", notANumber, -notANumber));
  EXPECT_TRUE(agree("float", infinity, infinity));
  EXPECT_TRUE(agree("float", 0.0F, -0.0F));
  EXPECT_FALSE(agree("float", 0.0F, -0.0F, withRule("#1:signed-zero")));
  for (const auto &[reference, candidate] :
       {std::pair(1.0F, notANumber), {notANumber, 1.0F}, {infinity, -infinity}, {infinity, 3e38F}})
    EXPECT_FALSE(agree("float", reference, candidate, withRule("*:rtol=1"))) << reference << " " << candidate;
}

TEST(Buffers, ARuleSetsTheToleranceAndTheType) {
  EXPECT_TRUE(agree("float", 1.0F, 1.01F, withRule("#1:rtol=0.02")));
  EXPECT_FALSE(agree("float", 1.0F, 1.01F, withRule("#2:rtol=0.02")));
  EXPECT_TRUE(agree("int", 7, 8, withRule("#1:atol=1")));
  EXPECT_TRUE(agree("float", 1.0F, 1.0F + 0x1p-22F, withRule("#1:ulps=2")));
  EXPECT_FALSE(agree("float", 1.0F, 1.0F + 0x1p-22F, withRule("#1:ulps=1")));
  EXPECT_TRUE(agree("int", 1.0F, 1.000001F, withRule("#1:type=float")));
  EXPECT_EQ(resultOf<int>("int", {{1}}, {2}, withRule("#1:ignore")).outcome, Outcome::LeftOut);
  const TracedRecord one = runsOf<int>("int", {{1}});
  EXPECT_TRUE(has(join(compare(one, one, withRule("out:ignore")).notes, "\n"), "no buffer matches 'out'"));
  for (const char *rule :
       {"out", ":ignore", "out:rtol=-1", "out:rtol=x", "out:ulps=1.5", "out:type=real", "out:loose"})
    EXPECT_THROW(compare::parseToleranceRule(rule), Error) << rule;
}

TEST(Buffers, AValueNearZeroMayCarryItsNeighboursRounding) {
  Floats reference(100, 1);
  reference[5] = 1e-8F;
  Floats candidate = reference;
  candidate[5] = -1e-7F;
  EXPECT_EQ(resultOf<float>("float", {reference}, candidate).outcome, Outcome::Same);
  EXPECT_EQ(resultOf<float>("float", {reference}, candidate, withRule("#1:atol=0")).outcome,
            Outcome::Differs);
  EXPECT_EQ(resultOf<float>("float", {{1e6, 1e6, 1}}, {1e6, 1e6, 2}).outcome, Outcome::Differs);
}

TEST(Buffers, TheFirstDivergenceIsShownInFull) {
  const compare::Comparison comparison = compare(
      TracedRecord().buffer("int", bytesOf(Integers{1})).buffer("float", bytesOf(Floats{1, 2, 4, 8})),
      TracedRecord().buffer("int", bytesOf(Integers{1})).buffer("float", bytesOf(Floats{1, 3, 4, 10})));
  EXPECT_EQ(comparison.verdict, Verdict::Fail);
  EXPECT_EQ(comparison.reason, "buffer #2 at [1]: 3 against the reference's 2, after kernel fill");
  const std::string text = verify_report::formatBuffers(comparison);
  EXPECT_TRUE(has(text, "2 of 4 values"));
  EXPECT_TRUE(has(text, "2 absolute, 0.333 relative, 4194304 ULP"));
  EXPECT_TRUE(has(text, "kernel fill (launch 2"));
}

TEST(Buffers, AGuessIsCalledAGuess) {
  Floats floats(64);
  std::vector<double> doubles(64);
  for (std::size_t index = 0; index < floats.size(); ++index)
    floats[index] = static_cast<float>(doubles[index] = std::sqrt(static_cast<double>(index) + 0.5));
  EXPECT_EQ(resultOf<float>("void", {floats}, floats).type, "float");
  EXPECT_EQ(resultOf<double>("void", {doubles}, doubles).type, "double");
  EXPECT_EQ(resultOf<int>("void", {{1, 2, -3}}, {1, 2, -3}).type, "int32");
  EXPECT_EQ(resultOf<float>("void", {floats}, floats).typeOrigin, "guessed");
  EXPECT_EQ(resultOf<float>("float", {floats}, floats).typeOrigin, "source");
}

TEST(Buffers, AGuessedTypeEarnsNoToleranceButInAnOldRecord) {
  const Floats reference(64, 1.5F);
  const Floats candidate(64, 1.500001F);
  const compare::DataResult result = resultOf<float>("void", {reference}, candidate);
  EXPECT_EQ(result.outcome, Outcome::NotCompared);
  EXPECT_EQ(result.rule, "--buffer '#1:type=float'");
  EXPECT_EQ(resultOf<float>("void", {reference}, candidate, withRule("#1:type=float")).outcome,
            Outcome::Same);
  EXPECT_EQ(compare(runsOf<float>("void", {reference}).asOld(), runsOf<float>("void", {candidate})).verdict,
            Verdict::Pass);
}

TEST(Buffers, ASmallColumnOrStretchHasItsOwnScaleAndCountsAreExact) {
  std::mt19937 random(9);
  for (int round = 0; round < 60; ++round) {
    const std::size_t width = 3 + random() % 20;
    const std::size_t column = random() % width;
    constexpr std::size_t rows = 40;
    const auto indexOf = [&](std::size_t row) {
      return round % 2 == 0 ? row * width + column : column * rows + row;
    };
    Floats reference(rows * width);
    std::ranges::generate(reference, [&] { return 300.3F + static_cast<float>(random() % 999) / 7; });
    const bool isCount = round % 4 == 0;
    for (std::size_t row = 0; row < rows; ++row)
      reference[indexOf(row)] =
          isCount ? static_cast<float>(1'000'000 + row) : 1e-5F + static_cast<float>(row) * 1e-8F;
    Floats candidate = reference;
    float &changed = candidate[indexOf(random() % rows)];
    const float right = changed;
    changed = std::nextafter(right, infinity);
    ASSERT_EQ(resultOf<float>("float", {reference}, candidate).outcome, Outcome::Same) << round;
    changed = isCount ? right + 1 : -right;
    ASSERT_EQ(resultOf<float>("float", {reference}, candidate).outcome, Outcome::Differs) << round;
  }
}

TEST(Buffers, NothingButNanIsNoResult) {
  EXPECT_EQ(resultOf<float>("float", {Floats(8, notANumber)}, Floats(8, notANumber)).outcome,
            Outcome::NotCompared);
}

TEST(Buffers, PointersInIntegersAgreeByAllocationAndOffset) {
  const auto holding = [](std::uint64_t address, std::uint64_t offset) {
    return TracedRecord().buffer("unsigned long", bytesOf<std::uint64_t>({address + offset, 0, 0}), address);
  };
  EXPECT_EQ(compare(holding(0x7000'0000'1000, 8), holding(0x7F00'0000'0000, 8)).verdict, Verdict::Pass);
  EXPECT_EQ(compare(holding(0x7000'0000'1000, 8), holding(0x7F00'0000'0000, 16)).verdict, Verdict::Fail);
}

TEST(Buffers, WhatVariesByItselfIsNeitherPassedNorFailedBlindly) {
  const auto outcome = [](const auto &first, const auto &second, const auto &candidate,
                          const CompareOptions &options = {}) {
    using Value = std::decay_t<decltype(first.front())>;
    return resultOf<Value>(std::is_integral_v<Value> ? "int" : "float", {first, second}, candidate, options)
        .outcome;
  };
  EXPECT_EQ(outcome(Integers{5, 100}, Integers{5, 170}, Integers{5, 900}), Outcome::Nondeterministic);
  EXPECT_EQ(outcome(Integers{5, 100}, Integers{5, 170}, Integers{5, 100}), Outcome::Nondeterministic);
  EXPECT_EQ(outcome(Integers{5, 100}, Integers{5, 170}, Integers{6, 100}), Outcome::Differs);
  EXPECT_EQ(outcome(Integers{1, 2, 3}, Integers{1, 3, 2}, Integers{3, 2, 1}), Outcome::Nondeterministic);
  EXPECT_EQ(outcome(Integers{1, 2, 3}, Integers{1, 3, 2}, Integers{3, 2, 1}, withRule("*:any-order")),
            Outcome::Same);
  EXPECT_EQ(outcome(Integers{1, 2, 3}, Integers{1, 3, 2}, Integers{1, 2, 4}), Outcome::Differs);
  EXPECT_EQ(outcome(Floats{1, 2}, Floats{1.0001, 2}, Floats{1, 2.0003}), Outcome::Nondeterministic);
  EXPECT_EQ(outcome(Floats{1, 2}, Floats{1.0001, 2}, Floats{1.5, 2}), Outcome::Differs);
  EXPECT_EQ(compare(runsOf<int>("int", {{1}, {2}}), runsOf<int>("int", {{1}})).verdict,
            Verdict::Inconclusive);
  EXPECT_EQ(compare(runsOf<int>("int", {{1}, {1}}), runsOf<int>("int", {{1}, {2}})).verdict, Verdict::Fail);
}

TEST(Buffers, CopiesAreMatchedInAnyOrderAndPastAnExtraAllocation) {
  const std::string whole = bytesOf(Integers{1, 2, 3});
  const std::string two = bytesOf(Integers{2});
  const std::string three = bytesOf(Integers{3});
  const TracedRecord reference = TracedRecord().buffer("int", whole).copy(4, two).copy(8, three);
  EXPECT_EQ(
      compare(reference, TracedRecord().buffer("int", two).buffer("int", whole).copy(8, three).copy(4, two))
          .verdict,
      Verdict::Pass);
  EXPECT_EQ(compare(reference, TracedRecord().buffer("int", whole).copy(8, two).copy(4, two)).reason,
            "buffer #1 at [2]: 2 against the reference's 3, after kernel fill");
}

TEST(Buffers, TheOtherOfTwoBuffersThatTakeTurnsIsCompared) {
  const std::string one = bytesOf(Integers{1});
  const TracedRecord reference =
      TracedRecord().buffer("int", one).add(trace::Allocation{.id = 2, .bytes = 4});
  const auto readingSecond = [](const std::string &bytes) {
    return TracedRecord().add(trace::Allocation{.id = 9, .bytes = 4}).buffer("int", bytes);
  };
  EXPECT_EQ(compare(reference, readingSecond(one)).verdict, Verdict::Pass);
  EXPECT_TRUE(has(compare(reference, readingSecond(bytesOf(Integers{2}))).reason,
                  "at [0]: 2 against the reference's 1"));
}

TEST(Buffers, WhatWasNotComparedIsNamedAndNeverPasses) {
  const std::string large(3 * trace::blockBytes, 'x');
  const TracedRecord whole = TracedRecord().buffer("char", large);
  const auto reasonFor = [&](const Record &candidate) {
    const compare::Comparison comparison = compare::compareRecords(whole.record(), candidate, {});
    EXPECT_EQ(comparison.verdict, Verdict::Inconclusive) << comparison.reason;
    return comparison.reason + verify_report::formatBuffers(comparison);
  };
  EXPECT_TRUE(has(reasonFor(TracedRecord(1000).buffer("char", large).record()),
                  "limit of 1000 bytes; raise --trace-limit"));
  EXPECT_TRUE(has(reasonFor(TracedRecord().record()), "linked statically"));
  EXPECT_TRUE(has(reasonFor(TracedRecord().buffer("char", "x").record()), "allocates 1 bytes"));
  EXPECT_TRUE(
      has(reasonFor(TracedRecord().buffer("char", large).add(trace::Gap{"a copy", "unseen"}).record()),
          "a copy"));
  Record crashed = whole.record();
  crashed.trace->runs.front().status = 9;
  EXPECT_TRUE(has(reasonFor(crashed), "exited with status 9, unlike the timed runs"));
  Record untraced = whole.record();
  untraced.trace.reset();
  EXPECT_TRUE(has(join(compare::compareRecords(whole.record(), untraced, {}).notes, "\n"),
                  "buffers and output files were not compared"));
}

TEST(Buffers, OneChangedByteOfARandomStructureIsLocatedUnlessItIsPadding) {
  std::mt19937 random(6);
  for (int round = 0; round < 40; ++round) {
    types::Layout layout{"Random"};
    for (std::size_t members = 1 + random() % 4; members > 0; --members) {
      const types::Member &member = layout.members.emplace_back(
          types::Member{fmt::format(".m{}", members), static_cast<types::Scalar>(random() % 8),
                        layout.bytes + random() % 3, 1 + random() % 3});
      layout.bytes = member.offset + member.count * types::sizeOf(member.scalar);
    }
    std::string bytes((trace::blockBytes / layout.bytes + 9) * layout.bytes, 'a');
    Record reference = TracedRecord().buffer("Random", bytes).record();
    reference.job.types.kernels["fill(Random*)"] = {{.element = layout}};
    // Round the end of the first block, where values lie across two.
    const std::size_t changed = trace::blockBytes - 4 + random() % 8;
    bytes[changed] = 'b';
    const compare::DataResult result =
        compare::compareRecords(reference, TracedRecord().buffer("Random", bytes).record(), {}).buffers.at(0);
    const auto member = std::ranges::find_if(layout.members, [&](const types::Member &candidate) {
      return changed % layout.bytes - candidate.offset < candidate.count * types::sizeOf(candidate.scalar);
    });
    ASSERT_EQ(result.divergence.has_value(), member != layout.members.end()) << round;
    if (result.divergence) {
      EXPECT_TRUE(has(result.divergence->place, fmt::format("[{}]{}", changed / layout.bytes, member->name)));
      EXPECT_EQ(result.divergence->differing, 1U);
    }
  }
}

TEST(Signatures, AreSplitWhateverTheirBrackets) {
  const std::string signature = "void (anonymous namespace)::run<Pair<int, (Kind)1> >(float const*, "
                                "Pair<int, int>, void (*)(int, int))";
  EXPECT_EQ(types::kernelName(signature), "(anonymous namespace)::run<Pair<int, (Kind)1> >");
  EXPECT_EQ(types::parameterTypes(signature),
            (std::vector<std::string_view>{"float const*", "Pair<int, int>", "void (*)(int, int)"}));
  EXPECT_EQ(types::demangled("_ZL4fillPf.intern.1f"), "fill(float*)");
  EXPECT_EQ(types::demangled("f"), "f");
}

TEST_F(Traces, AreRefusedByNameWhenDamagedMissingOrOfAnotherRun) {
  const TracedRecord good = TracedRecord().buffer("int", bytesOf(Integers{1, 2, 3})).file("a.txt", "1");
  record::writeRecord(path("r.json"), good.record());
  const std::string whole = read("r.json.trace");
  fs::remove(path("r.json.trace"));
  const auto refusal = [&]() -> std::string {
    try {
      return compare::compareRecords(good.record(), record::readRecord(path("r.json")), {}).reason;
    } catch (const Error &error) {
      return error.status() == Status::BadInput ? error.what() : "";
    }
  };
  EXPECT_TRUE(has(refusal(), "r.json.trace, which is missing"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    for (const std::string &contents : {damaged, whole.substr(0, at)}) {
      write("r.json.trace", contents);
      ASSERT_TRUE(has(refusal(), "r.json.trace is cut off or corrupt")) << at;
    }
  }
  write("r.json.trace", readFile(TracedRecord().record().trace->path));
  EXPECT_TRUE(has(refusal(), "belongs to another run"));
  write("r.json.trace", whole);
  EXPECT_TRUE(has(refusal(), "1 buffer, 1 file and the exit status agree"));
}

} // namespace
} // namespace hipshift::test
