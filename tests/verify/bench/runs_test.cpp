#include "lib/support/text.h"
#include "tests/support/browser.h"

#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

using Json = nlohmann::json;
using Bench = Workspace;
using BenchPage = BrowserTest;

fs::path h100Records() { return repository() / "samples/records/h100"; }

TEST_F(Bench, QuickChecksEveryPortOnTheEmulatorAndShowsNoTimings) {
  const ProcessResult result = hipshift({"bench", "--quick", "--on", "hip-emu", "--report", "report"});
  ASSERT_TRUE(ends(result, 0, "6 passed"));
  EXPECT_TRUE(Json::parse(read("report/report.json"))["values"].empty());
  EXPECT_TRUE(has(read("report/checks.csv"),
                  "peers,hip-emu:gfx942,passed,,0,\"copy from GPU 1, peer access on\",true"));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", "report"}), 0, "6 passed."));
}

TEST_F(Bench, ABenchmarkNoticesAWrongResult) {
  const fs::path sources = repository() / "samples/bench";
  write("wrong/bench.h", readFile(sources / "bench.h"));
  write("wrong/stream.cu", replaceAll(readFile(sources / "stream.cu"), "to[index] = result;",
                                      "if (index != 77) to[index] = result;"));
  ASSERT_TRUE(ends(hipshift({"port", "wrong", "-o", "port"}), 0));
  EXPECT_TRUE(
      ends(hipshift({"run", "port", "--on", "hip-emu", "--", "--quick"}), 1, "triad in double\tfailed"));
}

TEST_F(Bench, DgemmPortsAndCompilesForAmd) {
  EXPECT_TRUE(
      ends(hipshift({"port", repository() / "samples/bench/dgemm.cu", "-o", "port/dgemm.cu", "--check"}), 0));
}

TEST_F(Bench, DgemmRunsOnBothEmulators) {
  EXPECT_TRUE(ends(hipshift({"bench", "--on", "cuda-emu,hip-emu", "--only", "dgemm"}), 0, "passed"));
}

TEST_F(Bench, ABundleRunsByItselfAndItsRecordsAreRead) {
  ASSERT_TRUE(ends(
      hipshift({"bench", "--on", "hip-emu:gfx1100", "--only", "workloads,dgemm", "--bundle", "a bundle"}),
      0));
  ASSERT_TRUE(ends(run({path("a bundle/run")}), 0));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", "a bundle"}), 0, "2 passed"));
}

TEST_F(Bench, BadInputIsRefusedByName) {
  fs::create_directory(path("empty"));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", "empty"}), 2, "empty holds no records"));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", repository() / "samples/records/heat-cuda.json"}), 2,
                   "not one of the benchmarks"));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", h100Records(), "--baseline", "MI300"}), 2, "choose from"));
  EXPECT_TRUE(ends(hipshift({"bench", "--only", "linpack"}), 2, "linpack"));
  EXPECT_TRUE(ends(hipshift({"bench", "--on", "cuda,cuda"}), 2, "twice"));
  EXPECT_TRUE(ends(hipshift({"bench", "--bundle", "out"}), 2, "--on"));
}

TEST_F(Bench, TheH100sRecordsShowAHealthyGpuAndPortsAsFastAsTheirOriginals) {
  ASSERT_TRUE(ends(hipshift({"bench", "--from", h100Records(), "--report", "report"}), 0,
                   "of the memory's peak of 3352; about 88% is usual"));
  EXPECT_TRUE(has(read("report/index.html"), "Health: sound, in "));
  EXPECT_TRUE(has(read("report/index.html"), R"(<b>3106</b> <span class="muted">(92.6% of peak))"));
  const Json report = Json::parse(read("report/report.json"));
  ASSERT_EQ(report["ports"].size(), 5U);
  for (const Json &port : report["ports"])
    for (const Json &ratio : port["ratios"])
      EXPECT_NE(ratio["verdict"], "slower") << ratio;
  EXPECT_EQ(splitLines(read("report/results.csv")).size(), report["values"].size() + 1);
  EXPECT_TRUE(
      ends(hipshift({"bench", "--from", h100Records(), repository() / "samples/records/h100-transfers"}), 1,
           "lags its twins"));
}

TEST_F(BenchPage, RecordsOfTwoMachinesMeetInOneChart) {
  fs::copy(h100Records(), path("<b>node 2"));
  ASSERT_TRUE(ends(
      hipshift({"bench", "--from", h100Records(), "<b>node 2", "--baseline", "node 2", "--report", "report"}),
      0));
  const Json page = evaluate("report/index.html", R"(
    const chart = title => [...document.querySelectorAll('.chart')].find(c => c.firstElementChild.textContent.startsWith(title));
    const texts = (within, selector) => [...within.querySelectorAll(selector)].map(e => e.textContent);
    return {curves: texts(chart('Host to device, pinned'), '.legend span'),
            relative: texts(chart('Workloads, transcendentals'), '.bar b'),
            matrices: texts(chart('Latency'), 'caption').length,
            overflows: document.documentElement.scrollWidth > innerWidth};)",
                             500);
  ASSERT_EQ(page["curves"].size(), 5U) << page;
  EXPECT_TRUE(has(page["curves"][3].get<std::string>(), "in <b>node 2"));
  EXPECT_TRUE(has(page["curves"][4].get<std::string>(), "peak of"));
  EXPECT_EQ(std::stod(page["relative"][2].get<std::string>()), 1);
  EXPECT_EQ(page["matrices"], 8);
  EXPECT_EQ(page["overflows"], false);
}

} // namespace
} // namespace hipshift::test
