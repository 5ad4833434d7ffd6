// The compute capability that a port declares, and that cuda-emu compiles for.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class Level : public Workspace {
protected:
  /// The program prints what its kernel leaves in `*out`.
  ProcessResult port(const std::string &kernel, const std::string &architectures,
                     const std::string &host = "") {
    write("in/main.cu", "#include <cstdio>\n__global__ void k(int *out) {\n" + kernel + "}\nint main() {\n" +
                            host +
                            "  int *p;\n  cudaMallocManaged(&p, 4);\n  *p = 0;\n  k<<<1, 1>>>(p);\n"
                            "  cudaDeviceSynchronize();\n  printf(\"%d\\n\", *p);\n}\n");
    write("in/Makefile", "app: main.cu\n\tnvcc " + architectures + " $< -o $@\n");
    return hipshift({"port", "in", "-o", "out", "--force"});
  }

  void expectBothPrint(const std::string &output) {
    EXPECT_EQ(hipshift({"run", "in", "--on", "cuda-emu"}).out, output);
    EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu"}).out, output);
  }

  static constexpr const char *twoLevels =
      "-gencode arch=compute_70,code=sm_70 -gencode=arch=compute_86,code=sm_86";
};

TEST_F(Level, IsTheHighestThatTheBuildAsksFor) {
  ASSERT_TRUE(
      ends(port("#ifdef __CUDA_ARCH__\n*out = __CUDA_ARCH__ + __CUDA_ARCH_LIST__;\n#endif\n", twoLevels), 0));
  expectBothPrint("1720\n");
}

TEST_F(Level, OfOldCodeLeavesTheDeviceNew) {
  ASSERT_TRUE(ends(port("#ifdef __CUDA_ARCH__\n*out = __CUDA_ARCH__;\n#endif\n", "-arch=sm_61",
                        "cudaDeviceProp d;\ncudaGetDeviceProperties(&d, 0);\nif (d.major < 7) return 1;\n"),
                   0));
  expectBothPrint("610\n");
}

TEST_F(Level, FallsToOneWhoseCodeCanBePortedButNeverLosesAKernel) {
  const std::string unportable = "#if __CUDA_ARCH__ >= 800\nasm volatile(\"pmevent 1;\");\n*out = 8;\n";
  EXPECT_TRUE(ends(port(unportable + "#endif\n", twoLevels), 1, "[inline-ptx]"));
  EXPECT_TRUE(ends(port(unportable + "#else\n__trap();\n#endif\n", twoLevels), 1, "[inline-ptx]"));
  ASSERT_TRUE(ends(port(unportable + "#else\n*out = 8;\n#endif\n", twoLevels), 0,
                   "declares compute capability 7.0, since the code for 8.6 has 1 error"));
  EXPECT_TRUE(ends(hipshift({"verify", "in"}), 0));
}

TEST_F(Level, WithNoneNamedIsOneAtWhichTheProgramDoesItsWork) {
  ASSERT_TRUE(
      ends(port("#define NEEDED 750\n#if __CUDA_ARCH__ >= NEEDED\n*out = __CUDA_ARCH__;\n#endif\n", ""), 0));
  expectBothPrint("750\n");
  ASSERT_TRUE(ends(port("*out = 1;\n", "",
                        "cudaDeviceProp d;\ncudaGetDeviceProperties(&d, 0);\n"
                        "if (d.major * 10 + d.minor < 80) {\n  puts(\"skipped\");\n  return 0;\n}\n"),
                   0));
  expectBothPrint("1\n");
}

TEST_F(Level, ThatDropsCodeIsSaid) {
  EXPECT_TRUE(ends(port("#if __CUDA_ARCH__ >= 800\n*out = 1;\n#endif\n", "-arch=sm_70"), 0,
                   "capability 7.0, at which this work is skipped [level-drops-code]"));
  EXPECT_FALSE(contains(port("#if __CUDA_ARCH__ < 600\n*out = 1;\n#endif\n", "-arch=sm_70").err, "level-"));
}

TEST_F(Level, ComesFromCMakeToo) {
  write("in/main.cu", "__global__ void k(int *p) {\n#if __CUDA_ARCH__ >= 800\n*p = 1;\n#else\n*p = "
                      "2;\n#endif\n}\nint main() {}\n");
  write("in/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA)\nadd_executable(a main.cu)\n"
        "set_target_properties(a PROPERTIES CUDA_ARCHITECTURES \"75;89-real\")\n");
  for (const Arguments &options : {Arguments(), Arguments{"--build", "cmake"}}) {
    ASSERT_TRUE(ends(hipshift(Arguments{"port", "in", "-o", "out", "--force"} + options), 0));
    EXPECT_TRUE(has(read("out/hipshift/platform.h"), "#define HIPSHIFT_COMPUTE_CAPABILITY 89\n"));
  }
}

} // namespace
} // namespace hipshift::test
