#include "lib/ptx/syntax/module.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace hipshift::ptx {
namespace {

constexpr std::string_view example = R"(.version 8.8
.target sm_80, debug
.address_size 64
.extern .func (.param .b32 result) vprintf(.param .b64 a, .param .b64 b);
.visible .global .attribute(.managed) .align 8 .u8 mixed[2][3] = {1, 0xFF00(generic(table)+4), helper};
.extern .shared .align 16 .b8 dynamic[];
.weak .func (.param .align 4 .b8 out[12]) helper() { ret; }
.visible .entry kernel(.param .u64 .ptr .global .align 1 in)
.maxntid 32, 4, 1
{
  .reg .b32 %r<5000>;
  .loc 2 7 1, function_name $L__info0+3, inlined_at 1 11 68
  // } is no brace here
  .pragma "nounroll";
  table: .branchtargets a, b;
  shape : .callprototype (.param .b32 _) _ ();
  { call (r), %rd1, (), shape; }
a: tex.2d.v4.f32.f32 {a, b, c, d}|p, [%rd1, {x, y}];
  mov.u32 %r1, ((1) ? 2 : 3);
  mov.u64 %rd1, table+8;
}
.file 1 "/a b//c;}.cu", 0, 0
.section .debug_str { $L__info0: .b8 95,0 }
)";

TEST(PtxModule, ReadsWhatStandsOutsideFunctions) {
  const Module module = parseModule(example);
  EXPECT_EQ(module.target, "sm_80");
  EXPECT_EQ(module.files.at(1), "/a b//c;}.cu");
  ASSERT_EQ(module.variables.size(), 2U);
  const Variable &mixed = module.variables[0];
  EXPECT_TRUE(mixed.isManaged && mixed.linkage == Linkage::Visible && mixed.space == "global" &&
              mixed.type == "u8");
  EXPECT_EQ(std::pair(mixed.elements, mixed.alignment), std::pair(6UL, 8UL));
  EXPECT_EQ(module.variables[1].elements, 0U);

  const std::vector<InitialValue> values = parseInitialiser(mixed.initialiser);
  ASSERT_EQ(values.size(), 3U);
  EXPECT_EQ(std::tuple(values[1].symbol, values[1].bits, values[1].mask), std::tuple("table", 4U, 0xFF00U));
  EXPECT_EQ(values[2].symbol, "helper");

  ASSERT_EQ(module.functions.size(), 2U);
  EXPECT_EQ(module.functions[0].results.at(0).elements, 12U);
  const Function &kernel = module.functions[1];
  EXPECT_EQ(kernel.mostThreads, 128U);
  EXPECT_TRUE(kernel.isKernel && kernel.parameters.at(0).space == "param" &&
              kernel.parameters[0].alignment == 0);
}

TEST(PtxModule, ReadsABodyAndGoesOnAfterAStatementThatItCannot) {
  const std::vector<BodyStatement> body = parseBody(parseModule(example).functions.at(1).body);
  ASSERT_EQ(body.size(), 10U);
  EXPECT_EQ(std::get<Variable>(body[0]).range, 5000U);
  EXPECT_EQ(std::get<SourceLine>(body[1]).inlinedAt, (SourcePosition{1, 11, 68}));
  EXPECT_EQ(std::get<BranchTargets>(body[2]).labels.size(), 2U);
  EXPECT_EQ(std::get<Instruction>(body[4]).operands.at(2).kind, Operand::Kind::List);
  EXPECT_EQ(std::get<Instruction>(body[7]).operands.at(1).kind, Operand::Kind::Texel);
  EXPECT_TRUE(std::get<Unreadable>(body[8]).reason.ends_with("in 'mov.u32'"));
  EXPECT_EQ(std::get<Instruction>(body[9]).operands.at(1).kind, Operand::Kind::Sum);
}

TEST(PtxModule, GivesBackRandomInitialisers) {
  std::mt19937_64 random(8);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::uint64_t> numbers(1 + random() % 20);
    std::string list;
    for (std::uint64_t &number : numbers) {
      number = random() >> random() % 64;
      list += fmt::format(fmt::runtime(random() % 2 == 0 ? "{}{}" : "{}{{{:#x}}} /* ; */"),
                          list.empty() ? "" : ",\r\n", number);
    }
    const std::string text = fmt::format(".const .b64 table[{}] = {{{}}};", numbers.size(), list);
    std::vector<std::uint64_t> read;
    for (const InitialValue &value : parseInitialiser(parseModule(text).variables.at(0).initialiser))
      read.push_back(value.bits);
    ASSERT_EQ(read, numbers) << text;
  }
}

TEST(PtxModule, ReadsOrRefusesDamagedText) {
  std::mt19937 random(9);
  int refused = 0;
  constexpr int rounds = 2000;
  for (int round = 0; round < rounds; ++round) {
    std::string text(example);
    text[random() % text.size()] = example[random() % example.size()];
    text.erase(random() % text.size(), round % 10 == 0 ? text.size() : random() % 4);
    try {
      for (const Function &function : parseModule(text).functions)
        ASSERT_LE(parseBody(function.body).size(), function.body.size());
    } catch (const Refusal &) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

} // namespace
} // namespace hipshift::ptx
