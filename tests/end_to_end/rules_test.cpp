#include "base/error.h"
#include "base/text.h"
#include "lib/parse/declarations.h"
#include "lib/parse/invocations.h"
#include "lib/rules/finding_kinds.h"
#include "lib/rules/generator/generator.h"
#include "lib/rules/rules.h"
#include "tests/support/workspace.h"
#include "toolchain/llvm.h"
#include "toolchain/rocm.h"

#include <set>

namespace hipshift::test {
namespace {

using Rules = Workspace;

/// The HIP names that a rule writes: its target, or the words of its pattern.
void collectTargets(const Rule &rule, std::set<std::string> &targets) {
  const TokenizedText tokens(rule.hip + " " + rule.tested);
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const TokenIndex first = index;
    while (tokens[index + 1] == "::")
      index += 2;
    if (tokens[index].isIdentifier() && !tokens[index].text.starts_with('$') &&
        !isOneOf(tokens[index].text, {"void", "const"}))
      targets.emplace(tokens.spelling({first, index + 1}));
  }
}

TEST_F(Rules, EveryTargetCompilesAgainstTheRealHeaders) {
  const RuleSet rules = RuleSet::builtIn();
  std::set<std::string> includes;
  std::set<std::string> targets;
  for (const auto &[header, rule] : rules.headers)
    if (rule.isMapped() && !rule.hip.ends_with('*'))
      includes.insert("#include <" + rule.hip + ">\n");
  for (const RuleTable *table : {&rules.names, &rules.calls, &rules.headers})
    for (const auto &[name, rule] : *table) {
      if (table != &rules.headers)
        collectTargets(rule, targets);
      if (!rule.support.empty())
        includes.insert("#include \"hipshift/" + rule.support + "\"\n");
    }
  // Defined only under hipRTC.
  targets.erase("__HIPCC_RTC__");
  ASSERT_GT(targets.size(), 1000U);

  std::string source =
      "#include <hip/hip_runtime.h>\n" + join({includes.begin(), includes.end()}, "") + "namespace probe {\n";
  for (const std::string &target : targets)
    source += fmt::format("#ifndef {}\nnamespace n{} {{ using ::{}; }}\n#endif\n", split(target, ':').front(),
                          source.size(), target);
  write("targets.cu", source + "}\n");
  const Rocm rocm = Rocm::find();
  EXPECT_TRUE(ends(
      run(compileWith(rocm.clang) +
          Arguments{"-std=c++17", "--cuda-device-only", "-fsyntax-only", "-I", rulesFolder() / "support"} +
          rocm.hipFlags(defaultAmdChip) + Arguments{"targets.cu"}),
      0));
}

TEST_F(Rules, GeneratedFilesAreUpToDate) {
  for (const auto &[name, text] : generateRuleFiles()) {
    const std::string stored = readFile(rulesFolder() / "generated" / name);
    if (splitLines(stored).front() != splitLines(text).front())
      GTEST_SKIP() << "the installed headers are not those that the rules were made from: "
                   << splitLines(text).front();
    EXPECT_TRUE(stored == text) << name << " is stale; run hipshift-generate-rules rules/generated";
  }
}

TEST_F(Rules, EveryFunctionOfTheRuntimeAndDriverHasARule) {
  const RuleSet rules = RuleSet::builtIn();
  std::size_t functions = 0;
  for (const auto &[name, declaration] :
       listDeclarations(cudaParseCommand(Side::Host), {"cuda.h", "cuda_runtime.h"}))
    if (declaration.kind == DeclarationKind::Function && name.starts_with("cu") &&
        isOneOf(declaration.header.filename().string(), {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"})) {
      ++functions;
      EXPECT_NE(rules.name(name), nullptr) << name;
    }
  EXPECT_GT(functions, 600U);
}

TEST_F(Rules, AMalformedFileIsRefusedWithItsCause) {
  for (const auto &[text, cause] :
       std::map<std::string, std::string>{{"[names]\n", "`format = 1` is missing"},
                                          {"format = 2\n", "from a newer hipshift"},
                                          {"format = 1\n[names]\na = 1\n", "r.toml:3: the rule for 'a'"},
                                          {"format = 1\n[nmaes]\n", "'nmaes' is not one of the tables"},
                                          {"format = 1\n[names\n", "r.toml:2"}}) {
    write("r.toml", text);
    try {
      RuleSet().load(path("r.toml"));
      ADD_FAILURE() << "accepted " << text;
    } catch (const Error &error) {
      EXPECT_TRUE(has(error.what(), cause));
    }
  }
}

TEST_F(Rules, EveryFindingIsExplainedAndDocumented) {
  std::string manual;
  for (const fs::directory_entry &page : fs::directory_iterator(repository() / "docs"))
    if (page.path().extension() == ".md")
      manual += readFile(page);
  for (const auto &[id, kind] : findingKinds()) {
    EXPECT_FALSE(kind.reason.empty() || kind.mend.empty()) << id;
    EXPECT_TRUE(contains(manual, fmt::format("| `{}` | {} |", id, nameOf(kind.severity)))) << id;
  }
}

} // namespace
} // namespace hipshift::test
