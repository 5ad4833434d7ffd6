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

TEST_F(Repository, ItsOwnSwitchIsTurnedOnAndBothSidesStay) {
  const std::string sides =
      "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#define gpuProperties hipGetDeviceProperties\n"
      "#define Device hipDeviceProp_t\n";
  const std::string cudaSide =
      "#else\n#include <cuda_runtime.h>\n#define gpuProperties cudaGetDeviceProperties\n"
      "#define Device cudaDeviceProp\n#endif\n";
  write("in/gpu.h", sides + cudaSide);
  write("in/a.cu",
        "#include \"gpu.h\"\n#include <cstdio>\n"
        "int main() {\n  Device d;\n  gpuProperties(&d, 0);\n  printf(\"%d\\n\", d.warpSize);\n}\n");
  ASSERT_TRUE(ends(port(), 0, "USE_HIP is turned on"));
  EXPECT_TRUE(has(read("out/gpu.h"), cudaSide));
  EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu:gfx942"}).out, "32\n");

  write("in/gpu.h", sides + "#define WARP 64\n" + cudaSide);
  ASSERT_TRUE(ends(port({"--force"}), 0, "USE_HIP stays off"));
  EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu:gfx942"}).out, "32\n");
}

TEST_F(Repository, HeadersByFullPathOrByImplicationAndMacrosThatShadowOursAllCompile) {
  write("in/sum.cuh", "__device__ T sum(T x) { return x + __shfl_xor_sync(~0u, x, 1) + FLT_MIN; }\n");
  write("in/a.cu", "#include \"/usr/local/cuda-10.1/include/cuda_runtime.h\"\n#include <cub/cub.cuh>\n"
                   "#include <thrust/system/cuda/detail/par.h>\n#define T float\n#include \"sum.cuh\"\n"
                   "size_t length(const char *text) { return strlen(text); }\n");
  EXPECT_TRUE(ends(port({"--check"}), 0, "1 of 1 unit compiles"));
}

TEST_F(Repository, AShellLoopAndATemplateOfASourceAreFollowed) {
  write(
      "in/api.h.in",
      "#include <cuda_runtime.h>\n#include <string>\ninline uint8_t reset() { return cudaDeviceReset(); }\n");
  write("in/host.cpp",
        "#include <cuda_runtime.h>\n#include \"api.h\"\nint host() { return cudaFree(0) + reset(); }\n");
  write("in/kernel.cu", "__global__ void k() {}\n");
  write("in/Makefile", "CUDA_HOME = /usr/local/cuda\nall:\n\tcp api.h.in api.h\n\tnvcc -c kernel.cu\n"
                       "\tfor file in host.cpp; do g++ -c $$file -I$(CUDA_HOME)/include || exit 1; done\n");
  EXPECT_TRUE(ends(port({"--build", "make", "--check"}), 0, "own build succeeds"));
}

TEST_F(Repository, AHostUnitThatWouldNotFindHipIsAnErrorWithoutACheck) {
  write("in/host.cpp", "#include <cuda_runtime.h>\nint host() { return cudaFree(0); }\n");
  write("in/kernel.cu", "__global__ void k() {}\n");
  write("in/host.sh", "g++ -c host.cpp -I\"$1\"\n");
  write("in/Makefile", "all:\n\tnvcc -c kernel.cu\n\tsh host.sh /usr/local/cuda/include\n");
  EXPECT_TRUE(ends(port({"--build", "make"}), 1, "host.cpp does not compile"));
}

TEST_F(Repository, AModuleThatItsBuildMakesMayBeLoaded) {
  write("in/kernel.cu", "extern \"C\" __global__ void k() {}\n");
  write("in/main.cpp",
        "#include <cuda.h>\nint main() {\n  CUmodule m;\n  return cuModuleLoad(&m, \"k.fatbin\");\n}\n");
  write("in/Makefile", "all:\n\tnvcc -fatbin kernel.cu -o k.fatbin\n\tnvcc main.cpp -o app -lcuda\n");
  EXPECT_TRUE(
      ends(port({"--build", "make"}), 0, "warning: this must load a module that the ported build makes"));
  write("in/old.ptx", ".version 7.0\n");
  EXPECT_TRUE(ends(port({"--build", "make", "--force"}), 1, "[device-binary]"));
}

TEST_F(Repository, SymbolsAreFoundWithADefaultStreamForEachThread) {
  write("in/a.cu", "#include <cstdio>\n__device__ int *pointer;\n__constant__ int number;\n"
                   "__global__ void k() { *pointer = number; }\nint main() {\n  int *p, seven = 7;\n"
                   "  cudaMallocManaged(&p, 4);\n  cudaMemcpyToSymbol(pointer, &p, sizeof p);\n"
                   "  cudaMemcpyToSymbol(number, &seven, 4);\n  k<<<1, 1>>>();\n  cudaDeviceSynchronize();\n"
                   "  printf(\"%d\\n\", *p);\n}\n");
  write("in/Makefile", "app: a.cu\n\tnvcc --default-stream per-thread $< -o $@\n");
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu"}), 0, "7\n"));
}

TEST_F(Repository, QuotesWithinQuotesAndFindCudasOwnSearchLeaveCMakeWhole) {
  write("in/a.cu", "int main() {}\n");
  write(
      "in/CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\nadd_executable(a a.cu)\n"
      "target_compile_options(a PRIVATE $<$<CXX_COMPILER_ID:MSVC>:-Xcompiler=\"\\\"/wd4819 /wd4244\\\"\">)\n"
      "cuda_find_library_local_first(RUNTIME cudadevrt \"the library\")\ntarget_link_libraries(a "
      "${RUNTIME})\n");
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu"}), 0));
}

TEST_F(Repository, ADefinitionUnderAnUntakenIfIsNotUsedForParsing) {
  write("in/a.cu", "#ifdef MULTINODE\n#include <no_such_mpi.h>\n#endif\nint main() {}\n");
  write("in/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\nadd_executable(a a.cu)\n"
        "if(MULTINODE)\n  set(CMAKE_CXX_FLAGS \"${CMAKE_CXX_FLAGS} -DMULTINODE\")\nendif()\n");
  EXPECT_TRUE(ends(port(), 0, "Parsed 1 of 1"));
}

TEST_F(Repository, ALockThatWasNotParsedIsReportedAsUnchecked) {
  write("in/a.cu", "__global__ void k(int *l) {\n  while (atomicCAS(l, 0, 1)) {}\n  atomicExch(l, 0);\n}\n");
  EXPECT_TRUE(ends(port({"--no-parse"}), 1, "unchecked for waits between lanes"));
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
  EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu", "--devices", "2"}).out,
            devices + "2100 MHz, Not Supported\n");
  EXPECT_EQ(hipshift({"run", "in", "--on", "cuda-emu", "--devices", "2"}).out,
            replaceAll(devices, "192", "32") + "1530 MHz, Not Supported\n");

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
