// Small projects, each with a trait of real repositories.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class Repository : public Workspace {
protected:
  ProcessResult port(const Arguments &options = {}) {
    return hipshift(Arguments{"port", "in", "-o", "out"} + options);
  }
};

TEST_F(Repository, AMissingHeaderIsOneFindingAndCoverageShowsIt) {
  for (const char *unit : {"in/a.cu", "in/b.cu"})
    write(unit, "#include <no_such_library.h>\n");
  write("in/c.cu", "void f() { cudaFree(0); }\n");
  write("in/sycl.cpp", "#include <sycl/sycl.hpp>\n");
  const ProcessResult result = port();
  EXPECT_TRUE(ends(result, 1, "'no_such_library.h' is not found, so 2 units did not parse: a.cu, b.cu"));
  EXPECT_TRUE(has(result.out, "Coverage: 33.3% of"));
  EXPECT_TRUE(has(result.out, "1 error, 0 warnings"));
}

TEST_F(Repository, AHeaderOfHipsUnderASwitchLeavesACudaFileCuda) {
  write("in/gpu.cuh", "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#include \"amd.h\"\n#endif\n");
  write("in/amd.h", "#include <hip/hip_runtime.h>\n");
  write("in/a.cu",
        "#include \"gpu.cuh\"\ntemplate <class T> __global__ void fill(T *p) { p[threadIdx.x] = 0; }\n"
        "template <class T> struct Vector { void clear() { fill<<<1, 1>>>((T *)0); } };\n");
  EXPECT_TRUE(ends(port(), 0, "Parsed 2 of 2"));
  // HIP with no header of its own does not parse, and that is no crash.
  write("hip/a.hip", "__attribute__((global)) void k();\nvoid f() { k<<<1, 1>>>(); }\n");
  EXPECT_FALSE(contains(hipshift({"scan", "hip"}).err, "crashed"));
}

TEST_F(Repository, AFileThatIsIncludedAndBuiltAloneIsCheckedAlone) {
  write("in/part.cu", "#ifndef WHOLE\n#ifdef __HIP_PLATFORM_AMD__\n#error alone\n#endif\n#endif\n");
  write("in/whole.cu", "#define WHOLE\n#include \"part.cu\"\n");
  write("in/Makefile", "all: part.o whole.o\n%.o: %.cu\n\tnvcc -c $<\n");
  EXPECT_TRUE(ends(port({"--check"}), 1, "1 of 2 units compiles"));
}

TEST_F(Repository, NamesUnderAVersionGuardThatRcclFailsAreNoErrors) {
  write("in/a.cpp", "#include <nccl.h>\n#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 28, 0)\n"
                    "auto everyToEvery = ncclAlltoAll;\n#endif\n");
  EXPECT_TRUE(ends(port({"--check"}), 0));
}

TEST_F(Repository, APortedMakefileNamesTheChipAndEachFolderOnce) {
  write("in/a.cu", "int main() {}\n");
  write("in/Makefile",
        "NVCC := $(shell which nvcc 2>/dev/null)\nifneq ($(LEVEL),)\nFLAGS += -arch=sm_$(LEVEL)\nendif\n"
        "libdir.x86_64 = lib64\nlibdir = $(libdir.$(shell uname -m))\n"
        "LIBS += -L$(CUDA_HOME)/$(libdir)\nLIBS += -L$(CUDA_HOME)/lib64/stubs\nLIBS += -lcuda -lcudart\n"
        "MORE = -O2 \\\n  -Xptxas -v \\\n  --extended-lambda \\\n  -g\n"
        "app: a.cu\n\t$(NVCC) $(FLAGS) $(MORE) $< -o $@ $(LIBS)\n");
  ASSERT_TRUE(ends(port({"--build", "make", "--check"}), 0));
  EXPECT_TRUE(
      has(read("out/Makefile"), "LIBS += -L$(ROCM_PATH)/lib\nLIBS += -lamdhip64\nMORE = -O2 \\\n  -g\n"));
}

TEST_F(Repository, AChipThatAShellsAnswerMayWithholdIsNamedAnyway) {
  write("in/a.cu", "int main() {}\n");
  write("in/Makefile", "LEVEL := $(shell true)\nifneq ($(LEVEL),)\nFLAGS += -arch=sm_$(LEVEL)\nendif\n"
                       "app: a.cu\n\tnvcc $(FLAGS) $< -o $@\n");
  EXPECT_TRUE(ends(port({"--build", "make"}), 0));
}

TEST_F(Repository, LibrariesArePortedWhereMakePutsTheirOptionTogether) {
  write("in/a.cu", "int main() {}\n");
  write("in/Makefile", "RUNTIME ?= cudart\nMORE += cublas m\nLAST = cufft\n"
                       "app: a.cu\n\tnvcc $< -o $@ -l${RUNTIME} $(MORE:%=-l%) $(addprefix -l,$(LAST))\n");
  EXPECT_TRUE(ends(port({"--build", "make", "--check"}), 0));
}

TEST_F(Repository, AFeatureThatHipLacksIsReportedAbsentToTheProgram) {
  write("in/a.cu",
        "#include <cuda.h>\nint main() {\n  int has = 1;\n  cuInit(0);\n"
        "  return cuDeviceGetAttribute(&has, CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED, 0) + has + 7;\n}\n");
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu"}), 7));
}

TEST_F(Repository, QualifiersThatOnlyTheDevicesSideDefinesReachBothSides) {
  write("in/a.cu",
        "#if defined(__CUDA_ARCH__)\n#define BOTH __host__ __device__\n#else\n#define BOTH\n#endif\n"
        "#ifdef __CUDA_ARCH__\n#define SIDE 4\n#else\n#define SIDE 1\n#endif\n"
        "BOTH int side() { return SIDE; }\n__global__ void k(int *p) { *p = side(); }\n"
        "int main() {\n  int *p;\n  cudaMallocManaged(&p, 4);\n  k<<<1, 1>>>(p);\n"
        "  cudaDeviceSynchronize();\n  return *p * 10 + side();\n}\n");
  ASSERT_TRUE(ends(port(), 0, "Parsed 1 of 1"));
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu"}), 41));
}

TEST_F(Repository, InlinePtxMayLackACommaBetweenOperands) {
  write("in/a.cu", R"(__global__ void k(int *p) { asm("sub.s32 %0, %1, %2;" : "=r"(*p) : "r"(9) "r"(2)); }
int main() { int *p; cudaMallocManaged(&p, 4); k<<<1, 1>>>(p); cudaDeviceSynchronize(); return *p; })");
  ASSERT_TRUE(ends(port(), 0, "Parsed 1 of 1"));
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu"}), 7));
}

TEST_F(Repository, NvidiasToolsAndImagesAreReported) {
  write("in/a.cu", "const char *query = \"nvidia-smi -L\";\n");
  write("in/Dockerfile", "FROM nvidia/cuda:12.4.0-devel-ubuntu22.04\n");
  write("in/run.sh", "# not nvidia-smi\nnvidia-smi -pm 1\n");
  const ProcessResult result = port({"--no-parse"});
  for (const char *place : {"a.cu:1:21: warning", "Dockerfile:1:1: warning", "run.sh:2:1: warning"})
    EXPECT_TRUE(ends(result, 0, place));
  EXPECT_TRUE(has(result.out, "3 warnings"));
}

TEST_F(Repository, NvmlsQueriesReadAmdSmiWhereItIsAndTheRuntimeElsewhere) {
  fs::copy(testData() / "libraries/monitor", path("in"));
  fs::rename(path("in/amd_smi.cpp"), path("amd_smi.cpp"));
  ASSERT_TRUE(ends(port({"--check"}), 0));
  const std::string devices = "2 GPUs; bus 2 is GPU 1, also by its UUID; 192 GiB\n";
  EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu", "--devices", "2"}).out, devices + "Not Supported\n");

  const ProcessResult built = hipshift(
      {"env", "sh", "-c",
       R"sh(major=$(sed -n 's/^#define AMDSMI_LIB_VERSION_MAJOR *//p' "$ROCM_PATH/include/amd_smi/amdsmi.h") &&
      c++ -shared -fPIC -I"$ROCM_PATH/include" amd_smi.cpp -o "libamd_smi.so.$major")sh"});
  if (contains(built.err, "amdsmi.h: No such file"))
    GTEST_SKIP() << "this ROCm has no AMD SMI";
  ASSERT_TRUE(ends(built, 0));
  environment["LD_LIBRARY_PATH"] = path();
  EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu", "--devices", "2"}).out,
            devices + "2100 MHz, 302000 mW, 61 C\n");
}

} // namespace
} // namespace hipshift::test
