// Which files a port works on, where their flags come from, and what a bad one costs.

#include "lib/project/project.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

using Projects = Workspace;

constexpr std::string_view program = "int main() { return cudaFree(0); }\n";

TEST_F(Projects, TakeEachUnitsFlagsFromNvccsDatabase) {
  write("my app/one/config.h", "constexpr int which = 1; inline int release() { return cudaFree(0); }\n");
  write("my app/two/config.h", "constexpr int which = 2;\n");
  write("my app/a.cu", "#include <config.h>\n#include <made.h>\nstatic_assert(which == 1 && ONE + TWO == "
                       "MADE);\ntemplate <class T> concept Any = true;\n");
  write("my app/b.cpp", "#include <config.h>\nstatic_assert(which == 2);\n__device__ int shared;\nint f() { "
                        "return cudaFree(0); }\n");
  write("my app/build/CMakeCache.txt", "");
  write("my app/build/made.h", "#define MADE 3\n");
  write("my app/build/CMakeFiles/includes.rsp", "-I\"../one\" -I.\r\n");
  write("my app/build/compile_commands.json", fmt::format(R"([
    {{"directory": "{0}", "file": "../a.cu",
      "command": "/opt/cuda/bin/nvcc -DONE=1,TWO=2 --options-file CMakeFiles/includes.rsp -std=c++20 -gencode arch=compute_80,code=sm_80 -Xcompiler=-fPIC -c ../a.cu -o a.o"}},
    {{"directory": "{0}", "file": "../b.cpp", "arguments": ["ccache", "nvcc", "-x", "cu", "-isystem=../two", "-c", "../b.cpp"]}}])",
                                                          path("my app/build").string()));
  const ProcessResult port = hipshift({"port", "my app", "-o", "out", "-p", "my app/build", "--check"});
  ASSERT_TRUE(ends(port, 0, "[build-product]"));
  EXPECT_TRUE(has(read("out/one/config.h"), "hipFree"));
  EXPECT_FALSE(fs::exists(path("out/build")));
  EXPECT_TRUE(ends(hipshift({"port", "my app", "-o", "unaided"}), 1, "[missing-dependency]"));
}

TEST_F(Projects, ABadDatabaseIsRefusedWithItsCause) {
  write("in/a.cu", program);
  write("in/loop.rsp", "@loop.rsp");
  const auto entry = [](std::string_view command) {
    return fmt::format(R"([{{"directory": "in", "file": "a.cu", "command": "{}"}}])", command);
  };
  for (const auto &[text, cause] :
       std::map<std::string, std::string>{{"[{", "is not a compilation database"},
                                          {"{}", "is not a compilation database"},
                                          {"[]", "lists no file of"},
                                          {entry("nvcc -optf gone.rsp"), "gone.rsp"},
                                          {entry("nvcc @loop.rsp"), "nested more than"}}) {
    write("compile_commands.json", text);
    EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "-p", ".", "--no-parse"}), 2, cause)) << text;
  }
  EXPECT_TRUE(
      ends(hipshift({"port", "in", "-o", "out", "-p", "in"}), 2, "cannot read in/compile_commands.json"));
}

TEST_F(Projects, EachProgramOfATreeFindsItsOwnHeaders) {
  for (const std::string name : {"first", "second"}) {
    write("in/" + name + "/include/own.h", "constexpr int " + name + " = 1;\n");
    write("in/" + name + "/src/main.cpp", "#include \"own.h\"\nint main() { return " + name + "; }\n");
  }
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--check"}), 0));
}

TEST_F(Projects, PatternsChooseWhatIsPorted) {
  write("in/src/a.cu", "#include \"../util/u.h\"\n#include \"../vendor/v.h\"\n");
  write("in/util/u.h", "inline int u() { return cudaFree(0); }\n");
  write("in/vendor/v.h", "inline int v() { return cudaFree(0); }\n");
  write("in/tests/t.cu", program);
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--include", "src/*.cu", "--exclude", "vendor/"}), 0,
                   "[excluded-header]"));
  EXPECT_TRUE(has(read("out/util/u.h"), "hipFree"));
  EXPECT_EQ(read("out/vendor/v.h"), read("in/vendor/v.h"));
  EXPECT_EQ(read("out/tests/t.cu"), program);
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "none", "--include", "*.f90"}), 2, "--include"));
}

TEST_F(Projects, AUsersRulesAddToAndOverrideTheBuiltInOnes) {
  write("in/a.cu", "#include <cuda_runtime.h>\nint main() { return cudaFree(0) + acmeCudaInit(); }\n");
  write("mine.toml", "\xEF\xBB\xBF# caf\xE9\r\nformat = 1\r\n[names]\r\ncudaFree = "
                     "\"myFree\"\r\nacmeCudaInit = \"acmeHipInit\"\r\n");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--rules", "mine.toml"}), 0));
  EXPECT_TRUE(has(read("out/a.cu"), "myFree(0) + acmeHipInit()"));
}

TEST_F(Projects, AProgramsOwnCopyOfTheDriversInterfaceIsReported) {
  std::string copy = "enum Attribute {\n";
  for (const auto &[name, rule] : rules::RuleSet::builtIn().names)
    if (name.starts_with("CU_DEVICE_ATTRIBUTE_"))
      copy += name + ",\n";
  write("in/a.cpp", copy + "};\n");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out"}), 1, "the program's own copy of its interface"));
}

TEST_F(Projects, ALibraryHeaderThatTheToolkitLacksDoesNotHideItsCalls) {
  write("in/a.c", "#include <acme_cuda.h>\nint main(void) { return acmeCudaInit(); }\n");
  write("mine.toml",
        "format = 1\n[names]\nacmeCudaInit = \"acmeHipInit\"\n[headers]\n\"acme_cuda.h\" = \"acme_hip.h\"\n");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--rules", "mine.toml"}), 0));
  EXPECT_EQ(read("out/a.c"), "#include <acme_hip.h>\nint main(void) { return acmeHipInit(); }\n");
}

TEST_F(Projects, ABadFileCostsOnlyItself) {
  write("in/good.cu", program);
  write("in/empty.cu", "");
  write("in/crash.cu", "#pragma clang __debug crash\nint f() { return cudaFree(0); }\n");
  write("in/syntax.cu", "int f( { return cudaFree(0); }\n");
  write("in/deep.cu", "int x = " + std::string(project::deepestNesting + 1, '(') + "1" +
                          std::string(project::deepestNesting + 1, ')') + ";\n");
  std::string chain = "__device__ void f(int *lock) { while (atomicCAS(lock, 0, 1)) ";
  for (int count = 0; count < 100'000; ++count)
    chain += "if (1) ";
  write("in/chain.cu", chain + "; }\n");
  write("elsewhere/kernel.cu", program);
  fs::create_symlink("loop.cu", path("in/loop.cu"));
  fs::create_symlink("../elsewhere", path("in/linked"));

  const ProcessResult port = hipshift({"port", "in", "-o", "out", "-j", "2"});
  for (const char *cause :
       {"crash.cu did not parse, so it is ported from its tokens alone: the parser crashed",
        "in/syntax.cu:1:", "line 1 is nested more than 256 deep", "chain.cu did not parse",
        "a link to CUDA sources outside the tree"})
    EXPECT_TRUE(ends(port, 1, cause));
  EXPECT_FALSE(contains(port.err, "good.cu") || contains(port.err, "empty.cu")) << port.err;
  for (const char *name : {"good.cu", "crash.cu", "syntax.cu"})
    EXPECT_TRUE(has(read(fs::path("out") / name), "hipFree"));
  EXPECT_EQ(fs::read_symlink(path("out/loop.cu")), "loop.cu");
}

TEST_F(Projects, AnErrorThatIsKnownToBeAUnitsOwnLastsOnlyAsLongAsItsCause) {
  environment["HIPSHIFT_CACHE"] = path("cache");
  const std::string source = "#include <cuda_runtime.h>\nNumber status() { return cudaFree(0); }\n";
  for (const char *edit : {"", "// later\n"}) {
    write("in/a.cpp", source + edit);
    EXPECT_TRUE(has(hipshift({"scan", "in"}).err, "unknown type name 'Number' [not-parsed]"));
  }
  write("in/a.cpp", "using Number = int;\n" + source);
  EXPECT_FALSE(has(hipshift({"scan", "in"}).err, "[not-parsed]"));
}

TEST_F(Projects, ThePortIsTheSameWhateverStateTheHeaderCacheIsIn) {
  // `vector` is ambiguous once <vector> is included, as it is in the shared headers.
  write("in/clash.cpp",
        "#include <cstdio>\nusing namespace std;\nstruct vector { int cudaFree; };\nvector v;\n");
  write("in/a.cpp", "#include <cuda_runtime.h>\nint main() { return cudaFree(0); }\n");
  environment["HIPSHIFT_CACHE"] = path("cache");
  const auto portsRight = [this] {
    fs::remove_all(path("out"));
    const testing::AssertionResult ported = ends(hipshift({"port", "in", "-o", "out"}), 0);
    return ported && read("out/clash.cpp") == read("in/clash.cpp") ? has(read("out/a.cpp"), "hipFree")
                                                                   : !ported;
  };
  EXPECT_TRUE(portsRight());
  std::size_t spoiled = 0;
  for (const fs::directory_entry &entry : fs::directory_iterator(path("cache/headers")))
    if (entry.file_size() > 0) {
      fs::resize_file(entry, entry.file_size() / 2);
      ++spoiled;
    }
  EXPECT_GT(spoiled, 0U);
  EXPECT_TRUE(portsRight());
  environment["HIPSHIFT_CACHE"] = path("in/a.cpp/cache");
  EXPECT_TRUE(portsRight());
}

} // namespace
} // namespace hipshift::test
