#include "lib/support/text.h"
#include "tests/support/faults.h"
#include "verify/record/record.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

class Emulator : public Workspace {
protected:
  ProcessResult emulate(const std::string &program, const std::string &chip, const Arguments &more = {}) {
    return hipshift(Arguments{"run", testData() / "emulator" / program, "--on", "hip-emu:" + chip} + more);
  }
};

TEST_F(Emulator, LanesActAsEachChipsInstructionSetSays) {
  for (const auto &[chip, like] : {std::pair("gfx942", "gfx942"),
                                   {"gfx90a", "gfx942"},
                                   {"gfx950", "gfx942"},
                                   {"gfx1100", "gfx1100"},
                                   {"gfx1201", "gfx1100"}}) {
    const ProcessResult result = emulate("lanes", chip);
    EXPECT_TRUE(ends(result, 0));
    EXPECT_EQ(result.out, readFile(testData() / fmt::format("emulator/lanes/expected-{}.txt", like))) << chip;
  }
}

TEST_F(Emulator, RunsDeviceCode) {
  for (const char *chip : {"gfx942", "gfx90a", "gfx950", "gfx1100", "gfx1201"})
    EXPECT_TRUE(
        ends(emulate("device-code", chip), 0, "to be sure -0001  3.14 x abcdef012346%\nall checks hold"))
        << chip;
}

TEST_F(Emulator, ComputesAsTheMachineCodeDoes) {
  for (const char *chip : {"gfx942", "gfx90a", "gfx1100"})
    EXPECT_TRUE(ends(emulate("arithmetic", chip), 0, "all checks hold")) << chip;
  fs::copy(testData() / "emulator/arithmetic", path("flushing"));
  fs::copy(testData() / "emulator/check.h", path());
  write("flushing/Makefile",
        "app: main.hip\n\thipcc -std=c++17 -DFLUSHES -fgpu-flush-denormals-to-zero -o app main.hip\n");
  EXPECT_TRUE(ends(hipshift({"run", "flushing", "--on", "hip-emu"}), 0, "all checks hold"));
}

TEST_F(Emulator, RefusesWhatRocmRefusesAndReportsACallInACallback) {
  write("main.hip", R"(#include <cstdio>
#include <hip/hip_runtime.h>
int main() {
  hipEvent_t event;
  for (unsigned flags : {+hipEventInterprocess, hipEventInterprocess | hipEventDisableTiming, 0x100})
    std::printf("%d ", hipEventCreateWithFlags(&event, flags));
  void *memory = nullptr;
  hipMalloc(&memory, 4);
  hipLaunchHostFunc(nullptr, [](void *freed) { hipFree(freed); }, memory);
  hipDeviceSynchronize();
})");
  const ProcessResult result = hipshift({"run", "main.hip", "--on", "hip-emu"});
  EXPECT_TRUE(ends(result, 134, "calls the runtime inside a stream callback"));
  EXPECT_EQ(result.out, "1 0 1 ");
}

TEST_F(Emulator, ServesTheRuntime) {
  EXPECT_TRUE(ends(emulate("runtime", "gfx942", {"--devices", "3"}), 0, "all checks hold"));
}

TEST_F(Emulator, RunsHipCubAndRocThrust) {
  for (const char *chip : {"gfx942", "gfx1100"})
    EXPECT_TRUE(ends(emulate("libraries", chip), 0, "all checks hold")) << chip;
}

TEST_F(Emulator, ReportsEachFaultWithItsKernelLineAndThread) {
  ASSERT_TRUE(ends(emulate("faults", "gfx942", {"--bundle", "faults"}), 0));
  environment["HIPSHIFT_EMU_DEVICES"] = "2";
  for (const Fault &fault : std::vector<Fault>{
           {"bounds", "store", "write of 4 bytes out of bounds: at offset 400 of", "49, 0, 0) of block (1"},
           {"before", "store", "out of bounds: at offset -4", "0"},
           {"freed", "store", "after free", "0"},
           {"peer", "store", "without peer access", "0"},
           {"host", "store", "through a host pointer", "0"},
           {"null", "store", "null pointer", "0"},
           {"constant", "weigh", "variable 'weights'", "4"},
           {"shared", "stage", "32 bytes of shared memory", "8"},
           {"private", "pick", "12 bytes of private memory", "3"},
           {"mask", "halfMask", "member mask of __shfl_sync differs from the active lanes", "0"},
           {"trap", "trap", "fault: trap", "5"},
           {"assert", "insist", "assertion `threadIdx.x != 3' failed", "3"},
           {"lock", "lock", "Lane 0 of the same wavefront cannot go on", "1"},
           {"starve", "starve", "hang", "0"},
           {"intrinsic", "matrix", "does not implement the intrinsic llvm.amdgcn.s.getreg", "0", 3}})
    for (const char *simd : {"0", "2", "3"}) {
      environment["HIPSHIFT_EMU_SIMD"] = simd;
      expectReport(run({path("faults/program"), fault.argument}), fault,
                   testData() / "emulator/faults/main.cu");
    }
}

TEST_F(Emulator, AMaskOf32LanesIsRightOnGfx1100) {
  EXPECT_TRUE(ends(emulate("faults", "gfx1100", {"--", "mask"}), 0));
}

TEST_F(Emulator, WhatItCannotTellIsInconclusiveAndAFaultDiffers) {
  const auto compare = [&](const std::string &argument, const std::string &candidate) {
    record::Record reference = record::readRecord(repository() / "samples/records/heat-cuda.json");
    reference.job.arguments = {argument};
    reference.trace.reset();
    record::writeRecord(path("reference.json"), reference);
    return hipshift({"compare", "reference.json", candidate});
  };
  EXPECT_TRUE(ends(emulate("faults", "gfx942", {"--record", "call.json", "--", "call"}), 3,
                   "does not implement hipDeviceGetGraphMemAttribute"));
  EXPECT_TRUE(ends(compare("call", "call.json"), 3, "hipDeviceGetGraphMemAttribute"));
  EXPECT_TRUE(ends(emulate("faults", "gfx942", {"--record", "slow.json", "--timeout", "5", "--", "endless"}),
                   124, "in kernel endless"));
  EXPECT_TRUE(ends(compare("endless", "slow.json"), 3, "timed out"));
  EXPECT_TRUE(ends(emulate("faults", "gfx942", {"--record", "freed.json", "--", "freed"}), 134));
  EXPECT_TRUE(ends(compare("freed", "freed.json"), 1, "after free"));

  write("blas.cpp", "extern \"C\" int rocblas_create_handle(void *);\nint main() { return "
                    "rocblas_create_handle(nullptr); }");
  EXPECT_TRUE(ends(hipshift({"run", "blas.cpp", "--on", "hip-emu"}), 3, "rocblas_create_handle"));
}

TEST_F(Emulator, AVotingBarrierHoldsOneWavefrontThoughItsResultIsUnused) {
  write("a.hip", "#include <hip/hip_runtime.h>\n__global__ void k(int *out) {\n  __shared__ int cells[32];\n"
                 "  cells[threadIdx.x] = threadIdx.x;\n  __syncthreads_and(0);\n"
                 "  out[threadIdx.x] = cells[31 - threadIdx.x];\n}\n"
                 "int main() { int *out; (void)hipMallocManaged(&out, 128); k<<<1, 32>>>(out);\n"
                 "  return hipDeviceSynchronize() + out[0]; }\n");
  EXPECT_TRUE(ends(hipshift({"run", "a.hip", "--on", "hip-emu"}), 31));
}

TEST_F(Emulator, LinksDeviceCodeAcrossUnitsAndKeepsLockstepOnRequest) {
  write("app/a.hip",
        "#include <hip/hip_runtime.h>\n__device__ int mirror(int t) {\n  __shared__ int cells[32];\n"
        "  cells[t] = t;\n  return cells[31 - t];\n}\n");
  write("app/b.hip", "#include <hip/hip_runtime.h>\n__device__ int mirror(int);\n"
                     "__global__ void k(int *out) { out[threadIdx.x] = mirror(threadIdx.x); }\n"
                     "int main() { int *out; (void)hipMallocManaged(&out, 128); k<<<1, 32>>>(out);\n"
                     "  return hipDeviceSynchronize() + out[0]; }\n");
  EXPECT_TRUE(ends(hipshift({"run", "app", "--on", "hip-emu", "--lockstep"}), 31));
}

TEST_F(Emulator, TheSampleMatchesItsRecordFromAnNvidiaGpuWithoutShowingTimes) {
  const ProcessResult result = hipshift({"verify", repository() / "samples/heat", "--on", "hip-emu",
                                         "--reference", repository() / "samples/records/heat-cuda.json"});
  EXPECT_TRUE(ends(result, 0, "hip-emu:gfx942 against cuda: results match"));
  EXPECT_FALSE(contains(result.out, "ratio"));
}

} // namespace
} // namespace hipshift::test
