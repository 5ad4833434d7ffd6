#include "lib/emulator/memory/memory.h"
#include "lib/emulator/reuse/repeated_launches.h"
#include "lib/emulator/reuse/sole_work.h"
#include "tests/support/workspace.h"

#include <random>
#include <thread>

namespace hipshift::test {
namespace {

using emulator::MemoryKind;

class RepeatedLaunches : public testing::Test {
protected:
  static int &allocate(MemoryKind kind) {
    return *new (emulator::Memory::instance().allocate({.size = sizeof(int), .kind = kind})) int();
  }

  /// Says whether the kernel ran. It takes long enough to be worth keeping.
  static bool launch(const std::string &identity, const std::function<void()> &kernel) {
    const emulator::StreamWork underWay;
    bool ran = false;
    emulator::runOrReuse(identity, [&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      kernel();
      ran = true;
    });
    return ran;
  }

  int &input = allocate(MemoryKind::Device);
  int &output = allocate(MemoryKind::Device);
  std::function<void()> square = [this] { output = input * input; };
};

TEST_F(RepeatedLaunches, GetTheirResultWithoutRunningUntilTheInputChanges) {
  input = 3;
  for (const bool runs : {true, true, false, false}) {
    output = 0;
    EXPECT_EQ(launch("square", square), runs);
    EXPECT_EQ(output, 9);
  }
  input = 4;
  EXPECT_TRUE(launch("square", square));
  EXPECT_EQ(output, 16);
  EXPECT_TRUE(launch("other arguments", square));
}

TEST_F(RepeatedLaunches, RunAgainOnceMemoryHasBeenFreed) {
  const int &other = allocate(MemoryKind::Device);
  for (const bool runs : {true, true, false})
    EXPECT_EQ(launch("square", square), runs);
  emulator::Memory::instance().release(&other);
  EXPECT_TRUE(launch("square", square));
}

TEST_F(RepeatedLaunches, NeverPutBackWhatTheHostOrAnotherStreamMayHaveWritten) {
  int &pinned = allocate(MemoryKind::Pinned);
  for (int round = 0; round < 4; ++round) {
    pinned = 0;
    EXPECT_TRUE(launch("beside the host", [&] { pinned = 1; }));
  }
  const emulator::StreamWork ofAnotherStream;
  for (int round = 0; round < 4; ++round)
    EXPECT_TRUE(launch("square", square));
}

TEST_F(RepeatedLaunches, LeaveMemoryAsRunningThemAllDoes) {
  using Kernel = void (*)(int &, int &);
  const std::array<Kernel, 4> kernels = {[](int &a, int &b) { b = a; },
                                         [](int &a, int &b) { a = (a + b) % 3; },
                                         [](int &a, int &) { a = 1; }, [](int &, int &b) { b ^= 1; }};
  std::mt19937 random(21);
  std::array<int, 2> expected{};
  int reused = 0;
  for (int step = 0; step < 400; ++step) {
    const std::size_t chosen = random() % kernels.size();
    if (random() % 8 == 0)
      input = expected[0] = static_cast<int>(random() % 3);
    kernels.at(chosen)(expected[0], expected[1]);
    reused += launch(std::to_string(chosen), [&] { kernels.at(chosen)(input, output); }) ? 0 : 1;
    ASSERT_EQ((std::array{input, output}), expected) << step;
  }
  EXPECT_GT(reused, 0);
}

class ReuseInPrograms : public Workspace {};

TEST_F(ReuseInPrograms, ChangesNoOutputAndHidesNoFault) {
  write("app/main.cu", R"(#include <cstdio>
__constant__ unsigned factor;
__device__ unsigned stirred(unsigned value) {
  for (int round = 0; round < 4000; ++round) value = value * factor + (value >> 7);
  return value;
}
__global__ void stir(const unsigned *in, unsigned *out) { out[threadIdx.x] = stirred(in[threadIdx.x]); }
__global__ void add(unsigned *out) { out[threadIdx.x] += stirred(threadIdx.x); }
__global__ void show(const unsigned *in) { if (stirred(in[threadIdx.x] + threadIdx.x) % 512 == 1) printf("%u\n", threadIdx.x); }
int main() {
  unsigned *in, *out, last;
  cudaMalloc(&in, 4096);
  cudaMalloc(&out, 4096);
  for (unsigned round = 0; round < 24; ++round) {
    const unsigned chosen = 3 + round / 8 * 2;
    cudaMemcpyToSymbol(factor, &chosen, 4);
    cudaMemset(in, 1 + round / 12, 4096);
    stir<<<1, 1024>>>(in, out);
    for (int again = 0; again < 3; ++again) add<<<1, 1024>>>(out);
    show<<<1, 1024>>>(in);
    cudaMemcpy(&last, out + 1023, 4, cudaMemcpyDefault);
    printf("sum %u\n", last);
  }
  fflush(stdout);
  cudaFree(in);
  stir<<<1, 1024>>>(in, out);
  return cudaDeviceSynchronize();
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0));
  const std::string everyLaunch = hipshift({"run", "app", "--on", "cuda-emu"}).out;
  environment["HIPSHIFT_EMU_REUSE"] = "1";
  for (const auto &[folder, target] : {std::pair("app", "cuda-emu"), {"port", "hip-emu"}}) {
    const ProcessResult result = hipshift({"run", folder, "--on", target});
    EXPECT_TRUE(ends(result, 134, "after free"));
    EXPECT_EQ(result.out, everyLaunch);
  }
}

} // namespace
} // namespace hipshift::test
