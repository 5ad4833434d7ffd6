#include "lib/support/error.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/run/runner/devices.h"

#include <random>
#include <thread>

namespace hipshift::test {
namespace {

using Records = Workspace;
using Processes = Workspace;
using AmdDevices = Workspace;

std::string refusal(const fs::path &file) {
  try {
    record::readRecord(file);
  } catch (const Error &error) {
    return error.what();
  }
  return "accepted";
}

/// A killed process may take a moment to go, and stays listed until its new parent reaps it.
bool ceases(std::string_view pid) {
  for (int attempt = 0; attempt < 500; ++attempt) {
    const ProcessResult state = runProcess({.arguments = {"cat", fmt::format("/proc/{}/stat", trim(pid))}});
    if (!state.succeeded() || contains(state.out, ") Z "))
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST_F(Records, KeepEveryByteOfRandomOutput) {
  std::mt19937 random(4);
  for (int round = 0; round < 50; ++round) {
    record::Record record;
    std::string &bytes = record.runs.emplace_back().out;
    bytes.resize(random() % 300);
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    record.job.arguments = {bytes};
    record::writeRecord(path("r.json"), record);
    const record::Record reread = record::readRecord(path("r.json"));
    ASSERT_EQ(reread.runs.front().out, bytes);
    ASSERT_EQ(reread.job.arguments, record.job.arguments);
  }
}

TEST_F(Records, AreRefusedByNameWhenDamagedOrNewer) {
  const std::string whole = readFile(testData() / "records/p2p-cuda.json");
  for (std::size_t length = 0; length + 2 < whole.size(); length += 97) {
    write("cut.json", whole.substr(0, length));
    ASSERT_TRUE(has(refusal(path("cut.json")), "cut.json is cut off"));
  }
  write("new.json", replaceAll(whole, "\"format\": 1", "\"format\": 99"));
  EXPECT_TRUE(has(refusal(path("new.json")), "format 99, from a newer hipshift"));
  write("other.json", "[1]");
  EXPECT_TRUE(has(refusal(path("other.json")), "is not a hipshift-record"));
}

TEST_F(Processes, ATimeLimitEndsTheWholeGroup) {
  const ProcessResult result =
      runProcess({.arguments = {"sh", "-c", "sleep 600 & echo $!; wait"}, .secondsAllowed = 1});
  EXPECT_EQ(result.ending, Ending::TimedOut);
  EXPECT_EQ(result.status, 124);
  EXPECT_TRUE(ceases(result.out));
}

TEST_F(Processes, AChildLeftBehindIsEndedAndNotWaitedFor) {
  const ProcessResult result =
      runProcess({.arguments = {"sh", "-c", "sleep 600 & echo $!"}, .secondsAllowed = 300});
  EXPECT_TRUE(result.succeeded());
  EXPECT_TRUE(ceases(result.out));
}

TEST_F(Processes, EndlessOutputIsCutOff) {
  EXPECT_EQ(runProcess({.arguments = {"yes"}, .outputBytesAllowed = 100000}).ending, Ending::TooMuchOutput);
}

TEST_F(Processes, AQuotedCommandKeepsItsArguments) {
  const std::string hostile = "it's $(a) `b` \"c\" \\ *";
  EXPECT_EQ(run({"sh", "-c", shellCommand({"printf", "%s", hostile})}).out, hostile);
}

TEST_F(AmdDevices, AreReadFromTheDriversTopology) {
  const fs::path nodes = "class/kfd/kfd/topology/nodes";
  EXPECT_TRUE(has(run::surveyAmd(path()).problem, "not loaded"));
  write(nodes / "0/properties", "cpu_cores_count 64\nsimd_count 0\n");
  write(nodes / "1/properties",
        "simd_count 440\nsimd_per_cu 4\nwave_front_size 64\ngfx_target_version 90010\n"
        "mem_banks_count 1\nlocation_id 49408\ndomain 0\ndrm_render_minor 128\n");
  write(nodes / "1/mem_banks/0/properties", "size_in_bytes 68702699520\n");
  write("class/drm/renderD128/device/product_name", "AMD Instinct MI250X\n");
  write("dev/kfd", "");
  write("dev/dri/renderD128", "");
  const std::vector<record::Device> devices = run::surveyAmd(path(), path("dev")).devices;
  ASSERT_EQ(devices.size(), 1U);
  EXPECT_EQ(devices[0].name, "AMD Instinct MI250X");
  EXPECT_EQ(devices[0].architecture, "gfx90a");
  EXPECT_EQ(devices[0].computeUnits, 110);
  EXPECT_EQ(devices[0].memoryBytes, 68702699520U);
  EXPECT_EQ(devices[0].pciAddress, "0000:c1:00.0");
}

} // namespace
} // namespace hipshift::test
