#include "lib/project/project.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

using PortCommand = Workspace;

constexpr std::string_view program =
    "// caf\xE9\n#define FREE(p) \\\n  cudaFree(p)\nint main() { return FREE(0); }\n";
constexpr std::string_view ported = "// caf\xE9\n#include <hip/hip_runtime.h>\n#define FREE(p) \\\n  "
                                    "hipFree(p)\nint main() { return FREE(0); }\n";

TEST_F(PortCommand, KeepsByteOrderMarksLineEndsAndOddPaths) {
  const auto asWindowsSavesIt = [](std::string_view text) {
    return "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n");
  };
  write("my s\xC3\xB6urce/a b.cu", asWindowsSavesIt(program));
  ASSERT_TRUE(ends(hipshift({"port", "my s\xC3\xB6urce", "-o", "out $x", "--check"}), 0, "Parsed 1 of 1"));
  EXPECT_EQ(read("out $x/a b.cu"), asWindowsSavesIt(ported));
}

TEST_F(PortCommand, PortsOneFileWithTheHeadersThatItReaches) {
  write("app/main.cu", "#include \"../shared/a.h\"\n#include <b.h>\nint main() { return a() + b(); }\n");
  write("app/unrelated.cu", program);
  write("shared/a.h", "inline int a() { return cudaFree(0); }\n");
  write("lib/b.h", "inline int b() { return cudaDeviceReset() + LEVEL; }\n");
  ASSERT_TRUE(ends(
      hipshift({"port", "app/main.cu", "-o", "out/main.hip", "--check", "--", "-I", "lib", "-DLEVEL=1"}), 0));
  EXPECT_TRUE(has(read("out/main.hip"), "#include \"external/shared/a.h\"\n#include <b.h>\n"));
  EXPECT_TRUE(has(read("out/external/shared/a.h"), "hipFree"));
  EXPECT_TRUE(has(read("out/b.h"), "hipDeviceReset"));
  EXPECT_FALSE(fs::exists(path("out/unrelated.cu")));
}

TEST_F(PortCommand, CopiesOtherFilesWithTheirModesAndLinks) {
  write("in/a.cu", program);
  writeFile(path("in/tools/go.sh"), "cudaFree", fs::perms::owner_all);
  fs::create_symlink(".", path("in/loop"));
  ASSERT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--no-parse"}), 0));
  EXPECT_EQ(read("out/a.cu"), ported);
  EXPECT_EQ(read("out/tools/go.sh"), "cudaFree");
  EXPECT_EQ(fs::status(path("out/tools/go.sh")).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::read_symlink(path("out/loop")), ".");
}

TEST_F(PortCommand, NamesTheCauseOfBadInputAndLeavesTheSource) {
  write("in/a.cu", program);
  write("notes.txt", "");
  fs::create_directory(path("empty"));
  for (const auto &[arguments, cause] :
       std::map<Arguments, std::string>{{{"missing", "-o", "out"}, "missing: no such file"},
                                        {{"empty", "-o", "out"}, "holds no CUDA"},
                                        {{"notes.txt", "-o", "out"}, "is not a CUDA"},
                                        {{"in", "-o", "in/out"}, "inside the source"},
                                        {{"in", "-o", "notes.txt"}, "is not a folder"},
                                        {{"in", "-o", "notes.txt/out"}, "cannot write"},
                                        {{"in/a.cu", "-o", "in/a.cu", "--force"}, "would replace the source"},
                                        {{"in", "-o", "out", "-I", "nowhere"}, "'nowhere' does not exist"},
                                        {{"in", "-o", "out", "--arch", "sm_90"}, "not an AMD GPU's name"},
                                        {{"in", "--diff", "--in-place"}, "excludes"},
                                        {{"in", "--undo"}, "nothing to undo"},
                                        {{"in"}, "--output is required"}})
    EXPECT_TRUE(ends(hipshift(Arguments{"port", "--no-parse"} + arguments), 2, cause));
  EXPECT_EQ(read("in/a.cu"), program);
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(PortCommand, ABinaryOrHugeSourceCostsOnlyItself) {
  write("in/a.cu", program);
  write("in/wide.cu", std::string_view("\xFF\xFEi\0n\0t\0", 8));
  write("in/huge.h", std::string(project::largestSourceBytes + 1, ' '));
  const ProcessResult result = hipshift({"port", "in", "-o", "out", "--no-parse"});
  EXPECT_TRUE(ends(result, 1, "UTF-16"));
  EXPECT_TRUE(ends(result, 1, "larger than 16 MiB"));
  EXPECT_EQ(read("out/a.cu"), ported);
  EXPECT_EQ(read("out/wide.cu"), read("in/wide.cu"));
}

TEST_F(PortCommand, NeedsCudaOnlyToParse) {
  write("in/a.cu", program);
  environment["CUDA_PATH"] = path("in");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out"}), 3, "is not a CUDA toolkit"));
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--no-parse"}), 0));
}

TEST_F(PortCommand, NativeWarpsAreReportedAndLeftAlone) {
  write("in/a.cu", "__global__ void k(int *out) { *out = __shfl_sync(~0u, warpSize, 0); }\n");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--warp=native"}), 1,
                   "'warpSize' assumes a warp of 32 lanes [warp-assumption]"));
  EXPECT_TRUE(has(read("out/a.cu"), "__shfl_sync(~0u, warpSize, 0)"));
  EXPECT_FALSE(fs::exists(path("out/hipshift")));
}

TEST_F(PortCommand, HipThatAPersonWroteKeepsItsWavefronts) {
  const std::string hip =
      "#include <hip/hip_runtime.h>\n__global__ void k(int *out) { *out = __shfl(warpSize, 0); }\n";
  write("in/a.cu", hip);
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out"}), 0));
  EXPECT_EQ(read("out/a.cu"), hip);
}

TEST_F(PortCommand, CheckReportsWhereThePortDoesNotCompile) {
  write("in/a.cu", "#ifdef __HIP_PLATFORM_AMD__\nint broken = ;\n#endif\n");
  EXPECT_TRUE(ends(
      hipshift({"port", "in", "-o", "out", "--check", "--arch", "gfx1100"}), 1,
      "out/a.cu:3:14: error: a.cu does not compile for gfx1100: expected expression [does-not-compile]"));
}

TEST_F(PortCommand, CheckPointsAtTheSourceForAnErrorInsideAHeader) {
  write("system/library.h", "template <class T> int size() { return T::size; }\n");
  write("in/unused.h", "cudaStream_t stream;\n");
  write("in/a.cpp", "#include <library.h>\n\nint n = size<int>();\nint m = size<char>();\n");
  const ProcessResult result =
      hipshift({"port", "in", "--diff", "--no-parse", "--check", "--", "-isystem", path("system")});
  EXPECT_TRUE(ends(result, 1, "in/unused.h:1:1: warning: no unit includes this file [not-compiled]"));
  EXPECT_TRUE(has(result.err, "in/a.cpp:3:9: error: a.cpp does not compile for gfx942: type 'int' cannot"));
  EXPECT_TRUE(has(result.err, "(in library.h:1); 1 error after it"));
  EXPECT_TRUE(result.out.starts_with("diff --git a/unused.h b/unused.h\n"));
}

TEST_F(PortCommand, CheckInPlaceNamesTheOriginalLine) {
  write("in/a.cu", "cudaStream_t stream; int broken = ;\n");
  EXPECT_TRUE(
      ends(hipshift({"port", "in", "--in-place", "--no-parse", "--check"}), 1, "in/a.cu:1:35: error"));
  EXPECT_TRUE(has(read("in/a.cu"), "hipStream_t"));
}

TEST_F(PortCommand, CheckAcceptsDeviceCodeOfAnotherUnitButNotOfNone) {
  write("in/a.cu", "__device__ int twice(int);\n__global__ void k(int *p) { *p = twice(*p); }\n");
  write("in/b.cu", "__device__ int twice(int x) { return 2 * x; }\n");
  EXPECT_TRUE(ends(hipshift({"port", "in", "-o", "out", "--no-parse", "--check"}), 0, "[not-linked]"));
  EXPECT_TRUE(ends(hipshift({"port", "in/a.cu", "-o", "one", "--no-parse", "--check"}), 1, "twice(int)"));
}

TEST_F(PortCommand, ShowsProgressOnlyOnATerminal) {
  write("in/a.cu", program);
  environment["TERM"] = "xterm";
  const Arguments port = {installedPath("bin/hipshift"), "port", "in", "-o", "out", "--no-parse"};
  EXPECT_FALSE(contains(run(port).err, "\r"));
  if (!findProgram("script"))
    GTEST_SKIP() << "the terminal comes from util-linux's script";
  EXPECT_TRUE(ends(run({"script", "-qec", shellCommand(port), "/dev/null"}), 0, "###] 1/1\r\x1b[K"));
}

} // namespace
} // namespace hipshift::test
