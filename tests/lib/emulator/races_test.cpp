#include "lib/emulator/races/access_flags.h"
#include "lib/emulator/races/thread_order.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/record/record.h"

#include <fmt/format.h>

#include <random>

namespace hipshift::test {
namespace {

using emulator::Hazard;

class Races : public Workspace {
protected:
  /// Each case of tests/data/races must be clean as it is, and show its marked line once it lacks what orders
  /// it.
  void expectAllJudged(const fs::path &program, const std::string &target) {
    ASSERT_TRUE(ends(
        hipshift({"run", program, "--on", target, "--no-trace", "--bundle", "bundle", "--", "CASE"}), 0));
    const std::string job = read("bundle/bundle.json");
    const std::string source = readFile(program / "main.cu");
    const auto hazardsWith = [&](const std::string &arguments) {
      write("bundle/bundle.json", replaceAll(job, "CASE", arguments));
      EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 0)) << arguments;
      return record::readRecord(path("r.json")).observations.value().hazards;
    };
    for (const std::string name : {"barrier", "bytes", "blocks", "warp", "lastBlock", "locked", "grid",
                                   "sameValue", "fresh", "streams", "host"}) {
      for (const Hazard &hazard : hazardsWith(name))
        ADD_FAILURE() << name << ": " << hazard.describe();
      const Hazard::Kind kind = name == "sameValue" ? Hazard::Kind::SameValue
                                : name == "fresh"   ? Hazard::Kind::Uninitialised
                                                    : Hazard::Kind::Race;
      std::string found;
      for (const Hazard &hazard : hazardsWith(name + "\", \"wrong"))
        found += hazard.kind == kind ? hazard.describe() : "";
      const auto line = std::ranges::count(source.substr(0, source.find("// " + name + "\n")), '\n') + 1;
      EXPECT_TRUE(has(found, fmt::format("main.cu:{},", line))) << name;
    }
  }
};

TEST_F(Races, AreFoundInTheOriginal) { expectAllJudged(testData() / "races", "cuda-emu"); }

TEST_F(Races, AreFoundInThePort) {
  hipshift({"port", testData() / "races", "-o", "port"});
  expectAllJudged(path("port"), "hip-emu");
}

TEST_F(Races, AnInheritedOneIsAWarningAndALongRunIsWatchedInPart) {
  write("app/main.cu", R"(__global__ void count(int *total, int *each) {
  each[blockIdx.x * 256 + threadIdx.x] = 1;
  if (blockIdx.x == 0) total[0] += 1;
}
int main() {
  int *total, *each, first;
  cudaMalloc(&total, 4), cudaMalloc(&each, 256 * 4 * 20000), cudaMemset(total, 0, 4);
  count<<<20000, 256>>>(total, each);
  return cudaMemcpy(&first, each, 4, cudaMemcpyDeviceToHost);
})");
  const ProcessResult result = hipshift({"verify", "app", "--on", "cuda-emu,hip-emu"});
  EXPECT_TRUE(ends(result, 0, "warning: race in global memory; the reference has it too"));
  EXPECT_TRUE(has(result.out, "the part of the run that was watched on hip-emu"));
  const ProcessResult unwatched = hipshift({"verify", "app", "--on", "cuda-emu,hip-emu", "--no-race-checks"});
  EXPECT_TRUE(ends(unwatched, 0, "races were not looked for"));
  EXPECT_FALSE(contains(unwatched.out, "warning: race"));
}

/// Against plain vector clocks, one for each group of one thread.
TEST(ThreadOrder, AgreesWithVectorClocksOnRandomHandovers) {
  using namespace emulator;
  constexpr std::uint32_t groups = 4;
  using Clock = std::array<std::size_t, groups>;
  const auto join = [](Clock &into, const Clock &other) {
    std::ranges::transform(into, other, into.begin(),
                           [](auto first, auto second) { return std::max(first, second); });
  };
  std::mt19937 random(17);
  for (int round = 0; round < 300; ++round) {
    Handovers handovers;
    std::vector<ThreadOrder> orders;
    orders.reserve(groups);
    for (std::uint32_t group = 1; group <= groups; ++group)
      orders.emplace_back(handovers, group, 1, 32);
    std::array<Clock, groups> known{};
    std::array<Clock, 3> flags{};
    std::array<std::vector<Moment>, groups> accesses;
    for (int step = 0; step < 30; ++step) {
      const std::size_t group = random() % groups;
      const std::size_t flag = random() % flags.size();
      accesses[group].push_back(orders[group].now(0));
      known[group][group] = accesses[group].size();
      if (random() % 2 == 0) {
        orders[group].handOver(0, flag, access::Writes | access::Releases);
        join(flags[flag], known[group]);
      } else {
        orders[group].takeOver(0, flag, access::Reads | access::IsUsed);
        join(known[group], flags[flag]);
      }
      for (std::size_t other = 0; other < groups; ++other)
        for (std::size_t index = 0; index < accesses[other].size(); ++index)
          ASSERT_EQ(orders[group].precedes(accesses[other][index], 0), index < known[group][other]) << round;
    }
  }
}

} // namespace
} // namespace hipshift::test
