// The answers in tests/data/ptx were printed on an NVIDIA GPU by the very programs that these tests build.

#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "tests/support/faults.h"
#include "verify/run/runner/devices.h"

namespace hipshift::test {
namespace {

class CudaEmulator : public Workspace {
protected:
  static fs::path program(const std::string &name) { return testData() / "ptx" / name; }
  ProcessResult verifyEmulated(const Arguments &arguments) {
    return hipshift(Arguments{"verify", "--on", "cuda-emu,hip-emu"} + arguments);
  }
};

class GpuAnswers : public CudaEmulator, public testing::WithParamInterface<std::string> {};

TEST_P(GpuAnswers, AreGivenBitForBit) {
  environment["HIPSHIFT_EMU_SIMD"] = GetParam() == "threads" ? "3" : "2";
  const ProcessResult result = hipshift({"run", program(GetParam()), "--on", "cuda-emu:sm_90"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_EQ(result.out, readFile(program(GetParam()) / "expected.txt"));
}

INSTANTIATE_TEST_SUITE_P(CudaEmulator, GpuAnswers,
                         testing::Values("integers", "floats", "conversions", "threads", "runtime"),
                         testName);

TEST_F(CudaEmulator, WholeWarpsInSimdGiveWhatAGpuGave) {
  environment["HIPSHIFT_EMU_SIMD"] = "3";
  for (const char *name : {"gpu-warp", "gpu-groups"}) {
    const fs::path folder = testData() / "programs" / name;
    EXPECT_EQ(hipshift({"run", folder, "--on", "cuda-emu:sm_90"}).out, readFile(folder / "expected.txt"));
    ASSERT_TRUE(ends(hipshift({"port", folder, "-o", name}), 0));
    EXPECT_EQ(hipshift({"run", name, "--on", "hip-emu"}).out, readFile(folder / "expected.txt"));
  }
}

TEST_F(CudaEmulator, AProgramMayEndWhileItsKernelIsBeingCompiled) {
  // Without a cache, every run compiles.
  write("app/main.cu", R"(#include <cstdlib>
#include <unistd.h>
__global__ void fill(int *out) { out[threadIdx.x] = 1; }
int main() {
  setenv("HIPSHIFT_CACHE", "/dev/null/cache", 1);
  int *out;
  cudaMalloc(&out, 256);
  fill<<<1, 64>>>(out);
  usleep(getpid() % 16 * 100);
}
)");
  environment["HIPSHIFT_EMU_SIMD"] = "2";
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--repeat", "30"}), 0));
}

TEST_F(CudaEmulator, TensorCoresRoundAsAnH200Does) {
  const ProcessResult result =
      hipshift({"run", testData() / "programs/gpu-tensor-cores", "--on", "cuda-emu:sm_90", "--", "r"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_EQ(result.out, readFile(program("tensor-rounding.txt")));
}

TEST_F(CudaEmulator, APointerIsImportedOnlyIntoItsOwnPool) {
  if (nvidiaSamples().empty())
    GTEST_SKIP() << "NVIDIA's samples are not installed";
  const ProcessResult result =
      hipshift({"run", nvidiaSamples() / "Samples/2_Concepts_and_Techniques/streamOrderedAllocationIPC",
                "--on", "cuda-emu", "--devices", "2"});
  EXPECT_TRUE(ends(result, 0, "Process 1 complete"));
  EXPECT_FALSE(contains(result.out, "mismatch"));
}

TEST_F(CudaEmulator, ApproximatesWithinTheDocumentedErrors) {
  ASSERT_TRUE(
      ends(hipshift({"run", program("approximate"), "--on", "cuda-emu:sm_90", "--bundle", "built"}), 0));
  const std::string answers = readFile(program("approximate") / "answers.txt");
  write("right.txt", answers);
  EXPECT_TRUE(ends(run({path("built/program"), "right.txt"}), 0, "0 results are outside"));
  write("wrong.txt", replaceAll(answers, " 3f800000", " 3f800010"));
  EXPECT_TRUE(ends(run({path("built/program"), "wrong.txt"}), 1, "rcp.approx.f32"));
}

TEST_F(CudaEmulator, ReportsEachFaultAndNamesWhatItLacks) {
  ASSERT_TRUE(ends(hipshift({"run", program("faults"), "--on", "cuda-emu", "--bundle", "faults"}), 0));
  fs::copy_file(program("faults") / "main.cu", path("main.cu"));
  environment["HIPSHIFT_EMU_DEVICES"] = "2";
  for (const Fault &fault : std::vector<Fault>{
           {"bounds", "store", "write of 4 bytes out of bounds: at offset 400 of", "49, 0, 0) of block (1"},
           {"freed", "store", "after free", "0"},
           {"peer", "store", "without peer access", "0"},
           {"host", "store", "through a host pointer", "0"},
           {"null", "store", "null pointer", "0"},
           {"constant", "weigh", "variable 'weights'", "4"},
           {"misaligned", "widen", "misaligned write of 8 bytes", "1"},
           {"atomic", "accumulate", "out of bounds: at offset 400", "100"},
           {"shared", "stage", "32 bytes of shared memory", "8"},
           {"private", "pick", "20 bytes of private memory", "5"},
           {"stranger", "stranger", "mask 0x0000ffff leaves out a lane", "16"},
           {"absent", "absent", "names a lane that never comes", "0"},
           {"barriers", "barriers", "wait at different barriers", "0"},
           {"trap", "trap", "fault: trap", "5"},
           {"assert", "insist", "assertion `threadIdx.x != 3' failed", "3"},
           {"starve", "starve", "hang", "0"},
           {"texture", "sample", "not a texture or surface object", "0"},
           {"instruction", "video", "does not implement the PTX instruction vmad.s32.s32.s32", "0", 3}})
    expectReport(run({path("faults/program"), fault.argument}), fault, path("main.cu"));
  EXPECT_TRUE(ends(run({path("faults/program"), "unreached"}), 0));
  EXPECT_TRUE(
      ends(run({path("faults/program"), "call"}), 3, "does not implement cudaDeviceGetGraphMemAttribute"));

  write("dnn.cu", "#include <cudnn.h>\nint main() { cudnnHandle_t handle; return cudnnCreate(&handle); }\n");
  EXPECT_TRUE(
      ends(hipshift({"run", "dnn.cu", "--on", "cuda-emu"}), 3, "libcudnn, which the emulator does not have"));
  EXPECT_TRUE(ends(hipshift({"run", "dnn.cu", "--on", "cuda-emu:gfx942"}), 2, "choose from sm_70"));
}

constexpr const char *scaling = R"(#include <cstdio>
__global__ void scale(float *values) { values[threadIdx.x] = fmaxf(sqrtf(threadIdx.x), 2) * 3; }
int main(int, char **arguments) {
  float *device, host[64];
  cudaMalloc(&device, sizeof host);
  scale<<<1, 64>>>(device);
  printf("%s done\n", arguments[0]);
  return cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
}
)";

TEST_F(CudaEmulator, ABareVerifyNeedsNoGpuAndFindsAWrongBuffer) {
  if (!run::surveyNvidia().devices.empty() || !run::surveyAmd().devices.empty())
    GTEST_SKIP() << "this machine has a GPU, which verify prefers";
  write("app/main.cu", scaling);
  write("app/Makefile", "app: main.cu\n\tnvcc -o $@ $<\n");
  // A developer's shell often leads to the real runtime.
  environment["LD_LIBRARY_PATH"] = toolchain::CudaToolkit::find().libraryFolder;
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--keep", "kept"}), 0,
                   "hip-emu:gfx942 against cuda-emu:sm_70: results match: 1 line, 1 buffer"));

  write("kept/port/app/main.cu", replaceAll(read("kept/port/app/main.cu"), ", 2)", ", 1)"));
  EXPECT_TRUE(
      ends(hipshift({"verify", "app", "--hip", "kept/port/app", "--reference", "kept/cuda-emu-sm_70.json"}),
           1, "at [0]: 3 against the reference's 6, after kernel scale"));
}

TEST_F(CudaEmulator, RunsAnUnoptimisedBuildThatIsLinkedAcrossUnitsWithADefaultStreamForEachThread) {
  write("app/a.cu",
        "__device__ int offset = 30;\n__device__ int mirror(int t) {\n  __shared__ int cells[32];\n"
        "  cells[t] = t;\n  __syncwarp();\n  return cells[31 - t];\n}\n");
  write("app/b.cu", "extern __device__ int offset;\n__device__ int mirror(int);\n"
                    "__global__ void k(int *out) { out[threadIdx.x] = mirror(threadIdx.x) + offset; }\n"
                    "int main() { int *out, first; cudaMalloc(&out, 128); k<<<1, 32>>>(out);\n"
                    "  return cudaMemcpy(&first, out, 4, cudaMemcpyDeviceToHost) + first; }\n");
  write("app/Makefile", "app: a.cu b.cu\n\tnvcc -G -rdc=true --default-stream per-thread -o $@ $^\n");
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu"}), 61));
}

TEST_F(CudaEmulator, BothSidesRunBlocksInOneOrderAndGetTwoDevicesForPeers) {
  write("race.cu", R"(#include <cstdio>
__global__ void take(unsigned *next, unsigned *taken) { taken[atomicAdd(next, 1)] = blockIdx.x; }
int main() {
  int can = 0;
  unsigned *cells;
  cudaMallocManaged(&cells, 400004);
  cells[0] = 0;
  take<<<100000, 1>>>(cells, cells + 1);
  return cudaDeviceSynchronize() + cudaDeviceCanAccessPeer(&can, 0, 1) + !can;
}
)");
  EXPECT_TRUE(ends(verifyEmulated({"race.cu"}), 0, "results match: 1 buffer"));
}

TEST_F(CudaEmulator, ALongRunSaysWhichKernelTakesTheTime) {
  write("app/main.cu", R"(__global__ void quick(int *) {}
__global__ void endless(unsigned *p) { for (size_t i = 0; i < 1ull << 50; ++i) *p = *p * 3 + p[i % 2]; }
int main() { unsigned *p; cudaMalloc(&p, 8); cudaMemset(p, 1, 8); quick<<<1, 1>>>(0); endless<<<1, 1>>>(p); cudaDeviceSynchronize(); }
)");
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--timeout", "7"}), 3,
                   "s of the 7 allowed: kernel endless has taken"));
}

TEST_F(CudaEmulator, WarpsLeaveABarrierTogetherAsOnAGpu) {
  write("sums.cu", R"(#include <cstdio>
__device__ int blockSum(int value) {
  __shared__ int partial[8];
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  partial[threadIdx.x / 32] = value;
  __syncthreads();
  value = 0;
  for (int warp = 0; warp < 8; ++warp) value += partial[warp];
  return value;
}
__global__ void twice(int *out) { out[threadIdx.x] = blockSum(blockSum(1)); }
int main() {
  int *out;
  cudaMallocManaged(&out, 256 * sizeof(int));
  twice<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[255]);
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "sums.cu", "-o", "port"}), 0));
  EXPECT_EQ(hipshift({"run", "sums.cu", "--on", "cuda-emu"}).out, "65536 65536\n");
  expectOnBothWidths("port", "65536 65536\n");
}

TEST_F(CudaEmulator, TheDriversCallsLeaveTheTraceThatTheirPortsDo) {
  EXPECT_TRUE(
      ends(verifyEmulated({testData() / "programs/gpu-driver"}), 0, "results match: 3 lines, 2 buffers"));
}

TEST_F(CudaEmulator, TheDriverDescribesADeviceAStreamAndAPointer) {
  write("ask.cu", R"(#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <initializer_list>
int main() {
  CUcontext made, found;
  CUstream stream;
  CUuuid uuid;
  cudaDeviceProp properties;
  cuInit(0), cuCtxCreate(&made, 0, 1), cuStreamCreate(&stream, 0), cuCtxPopCurrent(nullptr);
  cuStreamGetCtx(stream, &found), cuDeviceGetUuid(&uuid, 1), cudaGetDeviceProperties(&properties, 1);
  printf("%d %d\n", found == made, memcmp(&uuid, &properties.uuid, sizeof uuid));
  void *pinned;
  CUmemorytype type;
  cudaMallocHost(&pinned, 4);
  for (void *pointer : {pinned, (void *)&type})
    printf("%d ", cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)pointer));
  printf("%d\n", type == CU_MEMORYTYPE_HOST);
}
)");
  EXPECT_EQ(hipshift({"run", "ask.cu", "--on", "cuda-emu", "--devices", "2"}).out, "1 0\n0 1 1\n");
}

TEST_F(CudaEmulator, APortLinksALibraryThatIsNamedBeforeTheArchiveThatCallsIt) {
  write("app/start.cpp",
        "#include <cublas_v2.h>\nint start() { cublasHandle_t made; return cublasCreate(&made); }\n");
  write("app/main.cu", "#include <cstdio>\nint start();\nint main() { printf(\"%d\\n\", start()); }\n");
  write("app/Makefile",
        "app: main.cu start.cpp\n\tnvcc -c start.cpp\n\tnvcc -c main.cu\n\tar rcs libstart.a start.o\n"
        "\tnvcc main.o -lcublas -L. -lstart -o app\n");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0));
  const ProcessResult result = hipshift({"run", "port", "--on", "hip-emu"});
  EXPECT_EQ(result.out, "0\n") << result.err;
}

TEST_F(CudaEmulator, APortFollowsItsContextsFromDeviceToDevice) {
  write("stack.cu", R"(#include <cstdio>
#include <cuda.h>
void show(CUresult result) {
  CUdevice device = -1;
  cuCtxGetDevice(&device);
  printf("%d on %d\n", result, device);
}
int main() {
  CUcontext first, second;
  cuInit(0);
  show(cuCtxCreate(&first, 0, 1));
  show(cuCtxCreate(&second, 0, 2));
  show(cuCtxPopCurrent(nullptr));
  show(cuCtxPushCurrent(second));
  show(cuCtxDestroy(second));
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "stack.cu", "-o", "port"}), 0));
  for (const auto &[source, target] : {std::pair("stack.cu", "cuda-emu"), std::pair("port", "hip-emu")})
    EXPECT_EQ(hipshift({"run", source, "--on", target, "--devices", "3"}).out,
              "0 on 1\n0 on 2\n0 on 1\n0 on 2\n0 on 1\n")
        << target;
}

TEST_F(CudaEmulator, APortDrawsTheDefaultGeneratorsNumbersAndSeesItsDeclaredLevel) {
  write("dice.cu", R"(#include <cstdio>
#include <curand_kernel.h>
__global__ void roll(unsigned long long seed) {
  curandState state;
  curand_init(seed, threadIdx.x, 5, &state);
  const unsigned bits = curand(&state);
  const float single = curand_uniform(&state);
  const double wide = curand_uniform_double(&state);
  printf("%u %a %a %.4f\n", bits, single, wide, curand_normal(&state));
}
int main() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, roll);
  printf("level %d\n", attributes.binaryVersion);
  roll<<<1, 4>>>(0x123456789abcdef);
  return cudaDeviceSynchronize();
}
)");
  EXPECT_TRUE(ends(verifyEmulated({"dice.cu"}), 0, "results match: 5 lines"));
}

} // namespace
} // namespace hipshift::test
