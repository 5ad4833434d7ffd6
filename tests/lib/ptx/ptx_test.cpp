#include "lib/ptx/translate.h"
#include "lib/support/text.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace hipshift::ptx {
namespace {

using namespace std::string_literals;

Operand operandOf(const std::string &text) {
  return std::get<Instruction>(parse("op " + text + ";").at(0)).operands.at(0);
}

/// The C++ with `#` for each operand, or the reason why there is none.
std::string translated(const std::string &source) {
  const source::TokenizedText tokens(source);
  try {
    return replaceAll(join(translate(asmStatementAt(tokens, 0).value(), {}), "#"), "hipshift::ptx::", "");
  } catch (const Refusal &refusal) {
    return refusal.what();
  }
}

TEST(PtxParser, ReadsNumbers) {
  EXPECT_EQ(operandOf("0x1E").bits, 30U);
  EXPECT_EQ(operandOf("017").bits, 15U);
  EXPECT_EQ(operandOf("0b101U").bits, 5U);
  EXPECT_EQ(operandOf("-1").bits, ~0ULL);
  EXPECT_EQ(operandOf("-0f3F800000").bits, std::bit_cast<std::uint32_t>(-1.0F));
  EXPECT_EQ(operandOf("2.5e-1").bits, std::bit_cast<std::uint64_t>(0.25));
  for (const char *bad : {"09", "0x", "0f123", "18446744073709551616"})
    EXPECT_THROW(operandOf(bad), Refusal) << bad;
}

TEST(PtxParser, ComputesConstants) {
  EXPECT_EQ(operandOf("((32 - 8) << 8) | 0x1f").bits, 0x181FU);
  EXPECT_EQ(operandOf("1 + 2 * 3 << 1 & ~4 ^ 1").bits, 11U);
  EXPECT_EQ(operandOf("20 - 8 / 2 - 64 / 4 / 2").bits, 8U);
  EXPECT_EQ(operandOf("-(256 >> 4)").text, "-16");
  EXPECT_EQ(operandOf("[%1 - 4 * 2 + 1]").parts.at(1).text, "-7");
  for (const std::string &bad : {"1 / 0"s, "1 << 64"s, "-8 >> 1"s, "(1"s, "1 < 2"s, "(%1 * 2)"s,
                                 "1 + 0f3F800000"s, std::string(100000, '(')})
    EXPECT_THROW(operandOf(bad), Refusal) << bad;
}

TEST(PtxParser, ReadsDeclarationsLabelsAndBlocks) {
  const std::vector<Statement> expected = {Brace::Open, Declaration{{"reg", "u32"}, {"a", "%t0", "%t1"}},
                                           Label{"L"}, Brace::Close};
  EXPECT_EQ(parse("{ .reg .u32 a, %t<2>; /* } */ L: // ;\n}"), expected);
}

class RandomPtx : public testing::Test {
protected:
  bool flip() { return random() % 2 == 0; }
  std::string oneOf(std::initializer_list<const char *> words) {
    return words.begin()[random() % words.size()];
  }
  void write(const std::string &word) { text += word + oneOf({" ", "\t", "\r\n", " /* ; */", " // }\n"}); }

  Operand scalar(bool mustBeName = false) {
    const std::uint64_t value = random();
    Operand operand = mustBeName || flip()
                          ? Operand{.text = oneOf({"%0", "%12", "t", "%tid.x", "_", "$L"})}
                          : Operand{.kind = Operand::Kind::Integer,
                                    .text = flip() ? fmt::format("{:#x}", value) : std::to_string(value),
                                    .bits = value};
    write(operand.text);
    return operand;
  }

  Operand twoParts(Operand::Kind kind, const char *open, const char *between, const char *close) {
    Operand operand{.kind = kind};
    write(open);
    // Two numbers around an operator would be one constant.
    operand.parts.push_back(scalar(kind != Operand::Kind::Vector));
    write(between);
    operand.parts.push_back(scalar());
    write(close);
    return operand;
  }

  Instruction instruction() {
    Instruction result{.opcode = oneOf({"ld", "add", "setp", "mov", "unheard"})};
    if (flip()) {
      result.guard = {.text = "p", .negated = flip()};
      write(result.guard.negated ? "@!p" : "@p");
    }
    while (flip())
      result.modifiers.push_back(oneOf({"u32", "v2", "shared::cta", "L2::128B", "cc"}));
    write(result.name());
    while (random() % 4 != 0) {
      write(result.operands.empty() ? "" : ",");
      result.operands.push_back(flip()   ? scalar()
                                : flip() ? twoParts(Operand::Kind::Address, "[", "+", "]")
                                : flip() ? twoParts(Operand::Kind::Vector, "{", ",", "}")
                                         : twoParts(Operand::Kind::Pair, "", "|", ""));
    }
    write(";");
    return result;
  }

  std::mt19937_64 random{7};
  std::string text;
};

TEST_F(RandomPtx, ParsesToWhatWasWritten) {
  for (int round = 0; round < 500; ++round) {
    text.clear();
    const std::vector<Statement> written = {instruction(), instruction()};
    ASSERT_EQ(parse(text), written) << text;
  }
}

TEST_F(RandomPtx, SumsOfProductsHaveTheirValues) {
  for (int round = 0; round < 200; ++round) {
    std::uint64_t sum = 0;
    text = "0";
    for (unsigned terms = random() % 6; terms > 0; --terms) {
      const std::uint64_t factor = random();
      const unsigned shift = random() % 64;
      const bool adds = flip();
      write(fmt::format("{} 3 * ({:#x} << {})", adds ? '+' : '-', factor, shift));
      sum += (adds ? 3 : -3) * (factor << shift);
    }
    EXPECT_EQ(operandOf(text).bits, sum) << text;
  }
}

TEST_F(RandomPtx, IsTranslatedOrRefusedWhenDamaged) {
  const std::string sound =
      "{ .reg .pred p; .reg .b32 t<2>; ld.v2.b32 {t0, t1}, [%1+8]; L: "
      "shfl.sync.up.b32 %0|p, t0, 1, 0, -1; @!p add.f32 %0, t1, 0f3F800000; @p bra L; }";
  AsmStatement statement{.tokens = {}, .text = sound, .operands = {{"=r"}, {"l"}}};
  ASSERT_EQ(translate(statement, {}).size(), 3U);
  for (int round = 0; round < 500; ++round) {
    statement.text = sound;
    statement.text.replace(random() % sound.size(), random() % 4,
                           oneOf({"", ".", "{", "}", "[", ";", ",", "|", "-", "!", "/*", "`", "\xff", "_"}));
    try {
      EXPECT_EQ(translate(statement, {}).size(), 3U) << statement.text;
    } catch (const Refusal &refusal) {
      EXPECT_STRNE(refusal.what(), "") << statement.text;
    }
  }
}

TEST(PtxTranslation, KeepsOneInstructionOnOneLine) {
  EXPECT_EQ(translated(R"(asm("popc.b64 %0, %1;" : "=r"(a) : "l"(b)))"), "# = popc<uint64_t>(uint64_t(#))");
  EXPECT_EQ(translated(R"(asm("st.cs.global.f32 [%0+4], %1;" :: "l"(p), "r"(x)))"),
            "st<float>(generic(#, 4), as<float>(uint32_t(#)))");
}

TEST(PtxTranslation, TakesTypesInOrder) {
  EXPECT_EQ(translated(R"(asm("cvt.rn.f32.s32 %0, %1;" : "=f"(a) : "r"(b)))"), "# = cvt<float, int32_t>(#)");
  EXPECT_EQ(translated(R"(asm("cvt.rn.s32.f32 %0, %1;" : "=r"(a) : "f"(b)))"),
            "'cvt.rn.s32.f32' has no translation");
}

TEST(PtxTranslation, FollowsACarryUnderOneGuard) {
  EXPECT_FALSE(carryUse(parse("@p add.cc.u32 a, a, 1; @p addc.u32 b, b, 0;")).needs);
  EXPECT_TRUE(carryUse(parse("@p add.cc.u32 a, a, 1; @!p addc.u32 b, b, 0;")).needs);
  EXPECT_TRUE(carryUse(parse("@p add.cc.u32 a, a, 1; not.pred p, p; @p addc.u32 b, b, 0;")).needs);
}

TEST(PtxTranslation, RefusesWhatItCannotKeepRight) {
  for (const auto &[source, reason] : std::map<std::string, std::string>{
           {R"(asm("add.u64 %0, %0, 1;" : "+r"(a)))", "does not have its instruction's type"},
           {R"(asm("add.u32 %0, %0, %1;" : "+r"(a)))", "'%1' is neither declared"},
           {R"(asm("add.u32 %0, %0, 1;" : "+q"(a)))", "constraint"},
           {R"(asm("add.u32 %0, %0, 1 ? 2 : 3;" : "+r"(a)))", "in 'add.u32'"},
           {R"(asm("add.rz.f64 %0, %0, %0;" : "+d"(a)))", "'add.rz.f64' has no translation"},
           {R"(asm("{ .reg .pred p; @p add.cc.u32 %0, 1, 1; addc.u32 %0, 0, 0; }" : "=r"(a)))", "carry"},
           {R"(asm("bra ELSEWHERE;"))", "leaves the statement"}})
    EXPECT_TRUE(contains(translated(source), reason)) << translated(source);
}

} // namespace
} // namespace hipshift::ptx
