#include "lib/frontend/declarations.h"
#include "lib/frontend/invocations.h"
#include "lib/rules/finding_kinds.h"
#include "lib/rules/rules.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"
#include "tools/generate-rules/generator.h"
#include "tools/generate-rules/signatures.h"

#include "tests/support/each_rocm.h"
#include <algorithm>
#include <iterator>
#include <random>
#include <set>

namespace hipshift::test {
namespace {

using generator::Library;
using rules::RuleSet;
using toolchain::Rocm;

using Rules = Workspace;
class RulesOnRocm : public EachRocm {};
INSTANTIATE_TEST_SUITE_P(Each, RulesOnRocm, EachRocm::versions(), testName);

/// The built-in rules, without those that need a later ROCm than the one in use.
RuleSet applicableRules() {
  const Rocm rocm = Rocm::find();
  RuleSet rules = RuleSet::builtIn();
  for (rules::RuleTable *table : {&rules.names, &rules.calls, &rules.headers})
    for (auto &[key, rule] : *table)
      if (rule.needs > rules::RocmVersion{rocm.major, rocm.minor})
        rule = {};
  return rules;
}

Arguments syntaxCheck() {
  const Rocm rocm = Rocm::find();
  return toolchain::compileWith(rocm.clang) + Arguments{"-std=c++17", "-fsyntax-only", "-w"} +
         rocm.hipFlags(toolchain::defaultAmdChip);
}

/// The HIP names that a rule writes: its target, or the words of its pattern.
void collectTargets(const rules::Rule &rule, std::set<std::string> &targets) {
  const source::TokenizedText tokens(rule.hip + " " + rule.tested);
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const source::TokenIndex first = index;
    while (tokens[index + 1] == "::")
      index += 2;
    if (tokens[index].isIdentifier() && !tokens[index].text.starts_with('$') &&
        !isOneOf(tokens[index].text, {"void", "const", "int", "unsigned", "long", "float", "double"}))
      targets.emplace(tokens.spelling({first, index + 1}));
  }
}

/// A declaration that compiles only if `target` exists.
std::string probeFor(const std::string &target, const std::set<std::string> &namespaces) {
  const std::string scope = target.substr(0, contains(target, "::") ? target.rfind("::") : 0);
  if (namespaces.contains(target))
    return fmt::format("using namespace ::{};", target);
  if (scope.starts_with("hipcub::"))
    return fmt::format("struct Derived : ::{} {{ using ::{}; }};", scope, target);
  return fmt::format("using ::{};", target);
}

TEST_P(RulesOnRocm, EveryTargetCompilesAgainstTheRealHeaders) {
  const RuleSet rules = applicableRules();
  std::set<std::string> includes;
  std::set<std::string> targets;
  for (const auto &[header, rule] : rules.headers)
    if (rule.isMapped() && !rule.hip.ends_with('*'))
      includes.insert("#include <" + rule.hip + ">\n");
  for (const rules::RuleTable *table : {&rules.names, &rules.calls, &rules.headers})
    for (const auto &[name, rule] : *table) {
      if (table != &rules.headers)
        collectTargets(rule, targets);
      if (!rule.support.empty())
        includes.insert("#include \"hipshift/" + rule.support + "\"\n");
    }
  // Defined only under hipRTC.
  targets.erase("__HIPCC_RTC__");
  ASSERT_GT(targets.size(), 4000U);

  std::string source =
      "#include <hip/hip_runtime.h>\n" + join({includes.begin(), includes.end()}, "") + "namespace probe {\n";
  std::set<std::string> namespaces = {"hipshift::cuda::std"};
  for (const Library &library : generator::describedLibraries())
    for (const auto &[cuda, hip] : library.namespaces)
      namespaces.insert(hip);
  for (const std::string &target : targets)
    source += fmt::format("#ifndef {}\nnamespace n{} {{ {} }}\n#endif\n", split(target, ':').front(),
                          source.size(), probeFor(target, namespaces));
  write("targets.cu", source + "}\n");
  EXPECT_TRUE(ends(run(syntaxCheck() +
                       Arguments{"--cuda-device-only", "-I", rules::rulesFolder() / "support", "targets.cu"}),
                   0));
}

TEST_P(RulesOnRocm, EverySupportHeaderCompilesForBothWavefrontWidths) {
  // group_algorithms.h is a part of this one.
  std::string source =
      fmt::format("#include \"{}\"\n", (rules::rulesFolder() / "support/hipshift/groups.h").string());
  for (const fs::path &header :
       std::set<fs::path>(fs::directory_iterator(rules::rulesFolder() / "support/hipshift"), {}))
    source += fmt::format("#include \"{}\"\n", header.string());
  write("headers.cu", source);
  const Rocm rocm = Rocm::find();
  for (const auto &[chip, side] :
       {std::pair("gfx942", "--offload-host-device"), {"gfx1201", "--offload-device-only"}})
    EXPECT_TRUE(ends(run(toolchain::compileWith(rocm.clang) + rocm.hipFlags(chip) +
                         Arguments{side, "-std=c++17", "-fsyntax-only", "-w", "headers.cu"}),
                     0))
        << chip;
}

bool namesUnmapped(const RuleSet &rules, const frontend::ParameterType &type) {
  const rules::Rule *rule =
      type.spellings.empty() ? nullptr : rules.name(split(type.spellings.front(), '*').front());
  return rule != nullptr && !rule->isMapped();
}

/// Calls each function with arguments of exactly CUDA's types, so that a missing cast or overload shows.
TEST_P(RulesOnRocm, EveryLibraryFunctionPortsToACallThatCompiles) {
  const RuleSet rules = applicableRules();
  std::vector<Library> libraries = generator::describedLibraries();
  std::erase_if(libraries, [](const Library &library) { return !library.namespaces.empty(); });
  std::vector<std::string> headers;
  for (const Library &library : libraries)
    std::ranges::copy_if(library.cudaHeaders, std::back_inserter(headers),
                         [&](const std::string &header) { return rules.header(header)->isMapped(); });
  const frontend::Declarations cuda =
      frontend::listDeclarations(frontend::cudaParseCommand(frontend::Side::Host), headers);

  std::string source = "#include <" + join(headers, ">\n#include <") + ">\n";
  std::size_t calls = 0;
  for (const auto &[name, declaration] : cuda) {
    const rules::Rule *rule = rules.name(name);
    if (rule == nullptr || !rule->isMapped() ||
        std::ranges::count(libraries, rule->library, &Library::name) == 0)
      continue;
    for (const frontend::Signature &signature : generator::resolve(cuda, name).signatures) {
      // An overload for a type without an equivalent cannot be reached.
      if (std::ranges::any_of(
              signature, [&](const frontend::ParameterType &type) { return namesUnmapped(rules, type); }))
        continue;
      std::vector<std::string> parameters;
      std::vector<std::string> arguments;
      for (std::size_t index = 1; index < signature.size(); ++index) {
        arguments.push_back(fmt::format("a{}", index));
        parameters.push_back(fmt::format("__typeof__({}) a{}", signature[index].written, index));
      }
      source += fmt::format("{}void call{}({}) {{ (void){}({}); }}\n",
                            generator::resolve(cuda, name).isDeviceOnly ? "__device__ " : "", ++calls,
                            join(parameters, ", "), name, join(arguments, ", "));
    }
  }
  EXPECT_GT(calls, 1800U);
  write("calls/calls.cu", source);
  hipshift({"port", "calls", "-o", "port", "--no-parse"});
  EXPECT_TRUE(ends(run(syntaxCheck() + Arguments{"--cuda-host-only", "port/calls.cu"}), 0));
}

/// The support headers' own logic, against stand-ins for the libraries that print what they are given.
TEST_P(RulesOnRocm, AdaptersPassOnWhatTheRocmLibrariesExpect) {
  const Rocm rocm = Rocm::find();
  const fs::path folder = testData() / "libraries";
  ASSERT_TRUE(ends(run(toolchain::compileWith(rocm.clang) + rocm.hostFlags() +
                       Arguments{"-I", rules::rulesFolder() / "support", folder / "adapters.cpp",
                                 "-static-libstdc++", "-o", "adapters"}),
                   0));
  EXPECT_EQ(run({path("adapters")}).out, readFile(folder / "adapters.txt"));
}

TEST_F(Rules, LibrarySupportHeadersCompileForNvidia) {
  // Of ROCm's headers, only the libraries' may be found: the runtime's are those for NVIDIA.
  fs::create_directory(path("rocm"));
  for (const char *library : {"hipblas", "hipblas-common", "hiprand", "hipsolver", "hipsparse"})
    fs::create_directory_symlink(Rocm::find().root / "include" / library, path("rocm") / library);
  std::string source;
  for (const char *header : {"solver", "random", "rtc", "nvtx", "cub", "newer_calls"})
    source += fmt::format("#include <hipshift/{}.h>\n", header);
  write("headers.cpp", source);
  EXPECT_TRUE(ends(run(toolchain::CudaToolkit::find().compiler() +
                       Arguments{"-c", "-D__HIP_PLATFORM_NVIDIA__", "-I", toolchain::findHipNvidiaHeaders(),
                                 "-Irocm", "-I", rules::rulesFolder() / "support", "headers.cpp"}),
                   0));
}

TEST_P(RulesOnRocm, GeneratedFilesAreUpToDate) {
  fs::create_directory(path("generated"));
  ASSERT_TRUE(ends(run({installedPath("bin/hipshift-generate-rules"), "generated"}), 0));
  for (const fs::directory_entry &file : fs::recursive_directory_iterator(path("generated"))) {
    if (file.is_directory())
      continue;
    const fs::path name = file.path().lexically_relative(path("generated"));
    const std::string text = readFile(file);
    const std::string stored = readFile(rules::rulesFolder() / "generated" / name);
    if (splitLines(stored).front() != splitLines(text).front())
      GTEST_SKIP() << "the installed headers are not those that the rules were made from: "
                   << splitLines(text).front();
    EXPECT_TRUE(stored == text) << name << " is stale; run hipshift-generate-rules rules/generated";
  }
}

TEST_F(Rules, EveryFunctionOfTheRuntimeAndDriverHasARule) {
  const RuleSet rules = RuleSet::builtIn();
  std::size_t functions = 0;
  for (const auto &[name, declaration] : frontend::listDeclarations(
           frontend::cudaParseCommand(frontend::Side::Host), {"cuda.h", "cuda_runtime.h"}))
    if (declaration.kind == frontend::DeclarationKind::Function && name.starts_with("cu") &&
        isOneOf(declaration.header.filename().string(), {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"})) {
      ++functions;
      EXPECT_NE(rules.name(name), nullptr) << name;
    }
  EXPECT_GT(functions, 600U);
}

TEST_F(Rules, AMalformedFileIsRefusedWithItsCause) {
  for (const auto &[text, cause] : std::map<std::string, std::string>{
           {"[names]\n", "`format = 1` is missing"},
           {"format = 2\n", "from a newer hipshift"},
           {"format = 1\n[names]\na = 1\n", "r.toml:3: the rule for 'a'"},
           {"format = 1\n[names]\na = { needs = \"seven\" }\n", "needs a version of ROCm"},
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

TEST(RocmVersion, IsReadBackFromItsTextAndFromNothingElse) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    const rules::RocmVersion version{static_cast<int>(random() % 20), static_cast<int>(random() % 20)};
    std::string text = version.text();
    EXPECT_EQ(rules::RocmVersion::parse(text), version);
    EXPECT_EQ(rules::RocmVersion::parse(text + ".3"), version);
    text.insert(random() % (text.size() + 1), 1, " x+,"[random() % 4]);
    EXPECT_FALSE(rules::RocmVersion::parse(text)) << text;
  }
  for (const char *text : {"", "7.", ".2", "-7", "7.2.4.1", "99999999999"})
    EXPECT_FALSE(rules::RocmVersion::parse(text)) << text;
  EXPECT_LT(rules::RocmVersion::parse("7.9"), rules::RocmVersion::parse("7.10"));
}

TEST_F(Rules, EveryFindingIsExplainedAndDocumented) {
  std::string manual;
  for (const fs::directory_entry &page : fs::recursive_directory_iterator(repository() / "docs"))
    if (page.path().extension() == ".md")
      manual += readFile(page);
  for (const auto &[id, kind] : rules::findingKinds()) {
    EXPECT_FALSE(kind.reason.empty() || kind.mend.empty()) << id;
    EXPECT_TRUE(contains(manual, fmt::format("| `{}` | {} |", id, rules::nameOf(kind.severity)))) << id;
  }
}

} // namespace
} // namespace hipshift::test
