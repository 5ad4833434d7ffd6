#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <chrono>

namespace hipshift::test {
namespace {

class Hipify : public Workspace {
protected:
  ProcessResult perl(const Arguments &arguments) { return hipshift(Arguments{"hipify-perl"} + arguments); }
  ProcessResult clang(const Arguments &arguments) { return hipshift(Arguments{"hipify-clang"} + arguments); }
};

constexpr std::string_view cuda = "#include <cuda_runtime.h>\ncudaStream_t s;\n";
constexpr std::string_view hip = "#include <hip/hip_runtime.h>\nhipStream_t s;\n";

TEST_F(Hipify, PrintsOneFileThatRunsAlone) {
  write("x.cu", R"(#include <cooperative_groups.h>
#include <cstdio>
__global__ void k(int *out) {
  auto tile = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  out[threadIdx.x] = __shfl_sync(~0u, (int)threadIdx.x, 0) + tile.thread_rank();
}
int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  k<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d\n", out[40]);
}
)");
  environment["CUDA_PATH"] = path("no toolkit");
  const ProcessResult converted = perl({"x.cu"});
  ASSERT_TRUE(ends(converted, 0));
  EXPECT_EQ(converted.err, "");
  constexpr std::string_view guard = "#define HIPSHIFT_WARP_H";
  EXPECT_EQ(converted.out.find(guard), converted.out.rfind(guard));
  write("alone/x.cpp", converted.out);
  EXPECT_TRUE(perl({"alone/x.cpp"}).out == converted.out) << "a second conversion changes it";
  EXPECT_EQ(hipshift({"run", "alone", "--on", "hip-emu"}).out, "40\n");
}

TEST_F(Hipify, LeavesTheProgramsHeadersAndTheirIncludes) {
  write("app/a.cpp", "#include \"../common/c.h\"\ncudaError_t e;\n");
  write("common/c.h", cuda);
  EXPECT_EQ(perl({"app/a.cpp"}).out, "#include \"../common/c.h\"\nhipError_t e;\n");
  EXPECT_EQ(read("common/c.h"), cuda);
}

TEST_F(Hipify, AnswersToALinkAndTakesAnyFile) {
  write("a b.cu.in", cuda);
  fs::create_symlink(installedPath("bin/hipshift"), path("hipify-perl"));
  EXPECT_EQ(run({path("hipify-perl"), "a b.cu.in"}).out, hip);
  EXPECT_EQ(run({"sh", "-c", "./hipify-perl - < 'a b.cu.in'"}).out, hip);
  EXPECT_TRUE(ends(run({"sh", "-c", "./hipify-perl 'a b.cu.in' > /dev/full"}), 2, "No space left"));
}

TEST_F(Hipify, TakesEachSpellingOfAnOption) {
  write("a.cu", cuda);
  for (const Arguments &spelling : {Arguments{"-o", "d/x"},
                                    {"-o=d/x"},
                                    {"--o=d/x"},
                                    {"-o-dir=d", "--o", "x"},
                                    {"-Quiet", "-o=d/x", "-DA=1", "-I", "nowhere", "-experimental"}}) {
    fs::remove_all(path("d"));
    ASSERT_TRUE(ends(perl(Arguments{"a.cu"} + spelling), 0));
    EXPECT_EQ(read("d/x"), hip);
  }
}

TEST_F(Hipify, RefusesByNameWithEachToolsStatus) {
  write("a.cu", cuda);
  write("d/a.cu", cuda);
  for (const auto &[arguments, cause] : std::map<Arguments, std::string>{
           {{"-roc"}, "-roc is not supported"},
           {{"--hip-kernel-execution-syntax"}, "-hip-kernel-execution-syntax is not"},
           {{"-md"}, "-md is not supported"},
           {{"-bogus"}, "unknown option -bogus"},
           {{"-o"}, "-o needs a value"},
           {{"-o", "a.cu"}, "would replace the input"},
           {{"-o", "x", "d/a.cu"}, "-o takes one file"},
           {{"-o-dir", "x", "d/a.cu"}, "would replace the output of a.cu"},
           {{"-inplace", "-no-output"}, "cannot be given together"}}) {
    EXPECT_TRUE(ends(perl(Arguments{"a.cu"} + arguments), 2, cause));
    EXPECT_TRUE(ends(clang(Arguments{"a.cu"} + arguments), 1, cause));
  }
  const ProcessResult oneMissing = perl({"missing.cu", "a.cu"});
  EXPECT_TRUE(ends(oneMissing, 2, "cannot read missing.cu"));
  EXPECT_EQ(oneMissing.out, hip);
}

TEST_F(Hipify, InPlaceLosesNoVersionOfAFile) {
  writeFile(path("a.cu"), cuda, fs::perms::owner_all);
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(ends(perl({"-inplace", "-print-stats", "a.cu"}), 0, "cudaStream_t => hipStream_t: 1\n"));
    EXPECT_EQ(read("a.cu"), hip);
    EXPECT_EQ(read("a.cu.prehip"), cuda);
  }
  EXPECT_EQ(fs::status(path("a.cu")).permissions(), fs::perms::owner_all);

  write("a.cu", std::string(hip) + "cudaEvent_t added;\n");
  ASSERT_TRUE(ends(perl({"-inplace", "a.cu"}), 0));
  EXPECT_TRUE(has(read("a.cu"), "hipEvent_t added"));
  EXPECT_TRUE(has(read("a.cu.prehip.1"), "cudaEvent_t added"));

  write("a.cu.prehip", "cudaError_t rewritten;\n");
  fs::last_write_time(path("a.cu.prehip"), fs::last_write_time(path("a.cu")) + std::chrono::seconds(1));
  ASSERT_TRUE(ends(perl({"-inplace", "a.cu"}), 0));
  EXPECT_TRUE(has(read("a.cu"), "hipError_t rewritten"));
  EXPECT_TRUE(has(read("a.cu.prehip.2"), "hipEvent_t added"));
}

TEST_F(Hipify, SkipsWhatIsExcluded) {
  for (const char *name : {"a.cu", "b.cu", "third/party/c.cu"})
    write(name, cuda);
  EXPECT_TRUE(ends(perl({"-inplace", "-no-backup", "-exclude-files=x,./b.cu", "-exclude-dirs", "third/",
                         "a.cu", "b.cu", "third/party/c.cu"}),
                   0, "Skipping the excluded file: b.cu"));
  EXPECT_EQ(read("a.cu"), hip);
  EXPECT_FALSE(fs::exists(path("a.cu.prehip")));
  EXPECT_EQ(read("b.cu"), cuda);
  EXPECT_EQ(read("third/party/c.cu"), cuda);
}

TEST_F(Hipify, WarnsAndCountsWithoutFailing) {
  write("a.cu", cuda);
  write("=b;.cu", "void f() { cudaGraphConditionalHandleCreate(); cudaFree(0); }\n");
  const ProcessResult examined = perl({"-examine", "-print-stats-csv", "a.cu", "=b;.cu"});
  EXPECT_TRUE(ends(examined, 0, "  =b;.cu:1: warning: "));
  EXPECT_EQ(examined.out, "");
  EXPECT_TRUE(has(examined.err, "[HIPIFY] info: file 'GLOBAL' statistics:\n  CONVERTED refs count: "));
  EXPECT_TRUE(has(examined.err, "  TOTAL lines of code: 3\n  WARNINGS: 1\n"));
  EXPECT_TRUE(has(read("sum_stat.csv"), "\n\"file '=b;.cu' statistics:\"\nCONVERTED refs count;1\n"
                                        "UNCONVERTED refs count;1\nCONVERSION %;50.0\n"));
  EXPECT_EQ(perl({"-quiet-warnings", "=b;.cu"}).err, "");
  EXPECT_EQ(perl({"-whitelist=cudaGraphConditionalHandleCreate", "=b;.cu"}).err, "");
}

TEST_F(Hipify, ClangParsesWithTheGivenFlagsAndWritesNothingOnAnError) {
  write("include/own.h", "namespace own { inline int cudaFree(int) { return LEVEL; } }\n");
  write("a.cpp", "#include <cuda_runtime.h>\n#include <own.h>\nint a = own::cudaFree(1) + cudaFree(0);\n"
                 "#if LEVEL == 2\ncudaEvent_t e;\n#endif\n");
  EXPECT_TRUE(ends(clang({"a.cpp"}), 1, "'own.h' is not found"));
  EXPECT_FALSE(fs::exists(path("a.cpp.hip")));

  const ProcessResult result = clang({"a.cpp", "-print-stats", "-Iinclude", "--", "-x", "cuda", "-DLEVEL=1"});
  EXPECT_TRUE(ends(result, 0, "  CONVERSION %: 100.0\n"));
  EXPECT_EQ(result.out, "");
  EXPECT_TRUE(has(read("a.cpp.hip"),
                  "#include <own.h>\nint a = own::cudaFree(1) + hipFree(0);\n#if LEVEL == 2\nhipEvent_t"));

  write("build/compile_commands.json",
        R"([{"file": "a.cpp", "command": "c++ -Iinclude -DLEVEL=1 -c a.cpp", "directory": ")" +
            path().string() + "\"}]");
  ASSERT_TRUE(ends(clang({"-p=build", "--default-preprocessor", "-o-dir", "out"}), 0));
  EXPECT_TRUE(has(read("out/a.cpp.hip"), "hipFree(0);\n#if LEVEL == 2\ncudaEvent_t"));
  EXPECT_TRUE(ends(clang({"a.cpp", "--cuda-path=include"}), 1, "is not a CUDA toolkit"));
}

TEST_F(Hipify, ClangConvertsAHeaderAndItsIncluderInOneRun) {
  write("a.h", cuda);
  write("a.cu",
        "#include \"a.h\"\n#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 800\n#error wrong chip\n#endif\n");
  ASSERT_TRUE(ends(clang({"-inplace", "--cuda-gpu-arch=sm_80", "a.h", "a.cu"}), 0));
  EXPECT_EQ(read("a.h"), hip);
  EXPECT_TRUE(has(read("a.cu"), "HIPSHIFT_CUDA_ARCH != 800"));
}

} // namespace
} // namespace hipshift::test
