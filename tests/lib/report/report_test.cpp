#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

using nlohmann::json;

/// Three uses that convert, one that stays, and one that is left.
constexpr std::string_view partlyPortable = R"(#include <cuda_runtime.h>
__global__ void kernel() {}
int main() {
  float *p;
  cudaMalloc(&p, 4); // cudaFree in a comment is no use
  kernel<<<1, 1>>>();
  cudaFree(p);
  return cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0);
}
)";

class Report : public Workspace {
protected:
  /// Scans src/ from its tokens, unless `options` say otherwise.
  json scan(int status, const Arguments &options = {"--no-parse"}) {
    EXPECT_TRUE(ends(hipshift(Arguments{"scan", "src", "--report", "report"} + options), status));
    return json::parse(read("report/report.json"));
  }

  void SetUp() override {
    write("rules.toml", "format = 1\nlibrary = \"video\"\n[names]\n"
                        "cudaGraphicsVDPAURegisterVideoSurface = { advice = \"Decode on the host.\" }\n");
  }
};

json entryOf(const json &list, const char *key, const char *value) {
  for (const json &entry : list)
    if (entry[key] == value)
      return entry;
  ADD_FAILURE() << "no " << value << " in " << list.dump();
  return {};
}

/// Converted, the same, left and unchecked.
std::vector<int> countsOf(const json &entry) {
  const json &coverage = entry.at("coverage");
  return {coverage["converted"], coverage["same_in_hip"], coverage["left"], coverage["unchecked"]};
}

const Arguments withRules = {"--no-parse", "--rules", "rules.toml"};

TEST_F(Report, CountsByLibraryFolderAndFile) {
  write("src/a/b/main.cu", partlyPortable);
  write("src/a/free.cu", "void release(void *p) { cudaFree(p); }\n");
  const json report = scan(1, withRules);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(countsOf(report), (std::vector{4, 1, 1, 0}));
  EXPECT_EQ(report["coverage"]["percent"], 83.3);
  EXPECT_EQ(countsOf(entryOf(report["libraries"], "name", "video")), (std::vector{0, 0, 1, 0}));
  EXPECT_EQ(countsOf(entryOf(report["folders"], "path", "a")), (std::vector{4, 1, 1, 0}));
  EXPECT_EQ(countsOf(entryOf(report["folders"], "path", "a/b")), (std::vector{3, 1, 1, 0}));
  EXPECT_EQ(countsOf(entryOf(report["files"], "path", "a/free.cu")), (std::vector{1, 0, 0, 0}));
  EXPECT_EQ(report["findings"][0]["mend"], "Decode on the host.");
  EXPECT_FALSE(contains(report.dump(), path().string()));
}

TEST_F(Report, ScanWritesNoSourceAndAgreesWithPort) {
  write("src/main.cu", partlyPortable);
  const json scanned = scan(1, withRules);
  EXPECT_EQ(read("src/main.cu"), partlyPortable);
  EXPECT_EQ(std::distance(fs::directory_iterator(path("src")), {}), 1);
  EXPECT_TRUE(ends(hipshift(Arguments{"port", "src", "-o", "out", "--report", "ported"} + withRules), 1,
                   "Coverage: 80.0% of 5 uses of CUDA: 3 converted, 1 the same in HIP, 1 left."));
  EXPECT_EQ(json::parse(read("ported/report.json")), scanned);
}

TEST_F(Report, CountsWhatNoRuleNames) {
  write("src/main.cu", R"(#include <cub/cub.cuh>
#include <thrust/sort.h>
#include <cooperative_groups.h>
#include <npp.h>
namespace cg = cooperative_groups;
__global__ void kernel(int *p) {
  typedef cub::BlockReduce<int, 64> Reduce;
  cg::this_thread_block().sync();
  asm("popc.b32 %0, %1;" : "=r"(p[0]) : "r"(p[1]));
  asm volatile("wgmma.fence.sync.aligned;");
}
void host(int *p) {
  thrust::sort(p, p + 2);
  nppiUnheardOf_8u(p);
  kernel<< <1, 64>> >(p);
  asm("pause");
}
)");
  const json names = scan(1)["names"];
  EXPECT_EQ(entryOf(names, "name", "cub::BlockReduce")["becomes"], json{"hipcub::BlockReduce"});
  EXPECT_EQ(countsOf(entryOf(names, "name", "<cub/cub.cuh>")), (std::vector{1, 0, 0, 0}));
  EXPECT_EQ(countsOf(entryOf(names, "name", "thrust::sort")), (std::vector{0, 1, 0, 0}));
  EXPECT_EQ(entryOf(names, "name", "cg::this_thread_block")["library"], "cooperative_groups");
  EXPECT_EQ(countsOf(entryOf(names, "name", "inline PTX")), (std::vector{1, 0, 1, 0}));
  EXPECT_EQ(countsOf(entryOf(names, "name", "nppiUnheardOf_8u")), (std::vector{0, 0, 1, 0}));
  EXPECT_EQ(countsOf(entryOf(names, "name", "kernel launch")), (std::vector{1, 0, 0, 0}));
}

TEST_F(Report, AnAllowedFindingIsStillLeft) {
  write("src/a.cu", "int x = cudaGraphicsVDPAURegisterVideoSurface(); // hipshift: allow(unmapped-name)\n");
  EXPECT_EQ(countsOf(scan(0, withRules)), (std::vector{0, 0, 1, 0}));
}

TEST_F(Report, TellsWhatWasParsedAndCompiled) {
  write("src/good.cu", "#define RT(name) cuda##name\nvoid good() { (void)RT(Free)(nullptr); }\n");
  write("src/broken.cu", "void broken() {\n  cudaFree(nullptr);\n  undeclared();\n}\n");
  write("src/wide.cu", std::string_view("c\0u\0d\0a\0", 8));
  const json report = scan(1, {"--check"});
  const json good = entryOf(report["files"], "path", "good.cu");
  const json broken = entryOf(report["files"], "path", "broken.cu");
  EXPECT_EQ(json::array({good["parsed"], good["compiled"], broken["parsed"], broken["compiled"]}),
            json::array({true, true, false, false}));
  EXPECT_EQ(countsOf(good), (std::vector{1, 0, 0, 0}));
  EXPECT_EQ(countsOf(broken), (std::vector{0, 0, 0, 1}));
  EXPECT_EQ(countsOf(report), (std::vector{1, 0, 0, 2}));
  // The port has one more line, for its #include.
  const json failure = entryOf(report["findings"], "id", "does-not-compile");
  EXPECT_EQ(failure["path"], "broken.cu");
  EXPECT_EQ(failure["line"], 3);
}

TEST_F(Report, PlacesAnErrorInTheWrittenPortAtItsSource) {
  write("a.cu", "void broken() {\n  undeclared();\n}\n");
  EXPECT_TRUE(ends(hipshift({"port", "a.cu", "-o", "b.hip", "--no-parse", "--check", "--report", "."}), 1,
                   "b.hip:3:3"));
  const json failure = json::parse(read("report.json"))["findings"][0];
  EXPECT_EQ(failure["path"], "a.cu");
  EXPECT_EQ(failure["line"], 2);
}

TEST_F(Report, RanksWorkByEffort) {
  write("rules.toml", "format = 1\n[names]\ncudaOnce = {}\ncudaOften = {}\n");
  write("src/a.cu", "void f() { cudaOnce(); cudaOften(); }\n");
  write("src/b.cu", "void g() { cudaOften(); cudaOften(); }\n");
  const json work = scan(1, withRules)["work"];
  ASSERT_EQ(work.size(), 2U);
  EXPECT_TRUE(has(work[0]["message"].get<std::string>(), "cudaOften"));
  EXPECT_EQ(work[0]["files"], 2);
  EXPECT_EQ(work[0]["effort"], 1.5 * work[1]["effort"].get<double>());
}

TEST_F(Report, SarifPlacesFindingsInCharacters) {
  write("src/my d\xC3\xA4t#a.cu",
        "\r\n/*\xC3\xA4\xE9*/ int x = cudaGraphicsVDPAURegisterVideoSurface();\r\n");
  scan(1, withRules);
  const json log = json::parse(read("report/report.sarif"));
  EXPECT_EQ(log["version"], "2.1.0");
  const json &run = log["runs"][0];
  ASSERT_EQ(run["results"].size(), 1U);
  const json &result = run["results"][0];
  EXPECT_EQ(result["level"], "error");
  EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].get<std::size_t>()]["id"], result["ruleId"]);
  const json &place = result["locations"][0]["physicalLocation"];
  EXPECT_EQ(place["artifactLocation"]["uri"], "src/my%20d%C3%A4t%23a.cu");
  EXPECT_EQ(place["region"], (json{{"startLine", 2}, {"startColumn", 16}}));
}

TEST_F(Report, SarifPathsStartAtTheRepositorysRoot) {
  write("repo/.git/HEAD", "");
  write("repo/lib/gpu/a.cu", "#include <npp.h>\n");
  ASSERT_TRUE(ends(hipshift({"scan", "repo/lib/gpu", "--no-parse", "--report", "report"}), 1,
                   "Next: fix the errors, and run this again. `hipshift explain unmapped-header`"));
  EXPECT_TRUE(has(read("report/report.sarif"), R"("uri": "lib/gpu/a.cu")"));
}

TEST_F(Report, CompareAndBenchEndWithTheNextStep) {
  const fs::path records = repository() / "samples/records";
  EXPECT_TRUE(ends(hipshift({"compare", records / "heat-cuda.json", records / "heat-cuda.json"}), 0,
                   "Next: no AMD GPU took part"));
  EXPECT_TRUE(ends(hipshift({"bench", "--from", records / "h100", "--report", "out"}), 0,
                   "Next: open out/index.html"));
}

TEST_F(Report, ThresholdAddsToErrorsUnlessTheyAreAllowed) {
  write("src/main.cu", partlyPortable);
  const Arguments command = Arguments{"scan", "src"} + withRules;
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--fail-under", "80"}), 1, "is met"));
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--fail-under", "80", "--allow-errors"}), 0));
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--fail-under", "80.1", "--allow-errors"}), 1, "is 80.0%"));
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--allow-errors"}), 2, "--fail-under"));
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--fail-under", "101"}), 2, "from 0 to 100"));
  write("src/wide.cu", std::string_view("c\0u\0", 4));
  EXPECT_TRUE(ends(hipshift(command + Arguments{"--fail-under", "1", "--allow-errors"}), 1, "is unknown"));
}

TEST_F(Report, RefusesAFileAsItsFolder) {
  write("src/main.cu", partlyPortable);
  EXPECT_TRUE(ends(hipshift({"port", "src", "-o", "out", "--report", "rules.toml"}), 2, "is a file"));
  EXPECT_TRUE(ends(hipshift({"scan", "missing", "--report", "out"}), 2));
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(Report, ExplainsNamesHeadersAndFindings) {
  EXPECT_TRUE(ends(hipshift({"explain", "cudaMalloc"}), 0, "becomes hipMalloc"));
  EXPECT_TRUE(ends(hipshift({"explain", "cudaMallocHost"}), 0, "cudaMallocHost($1, $2)"));
  EXPECT_TRUE(ends(hipshift({"explain", "<cuda_fp16.h>"}), 0, "becomes <hip/hip_fp16.h>"));
  EXPECT_TRUE(ends(hipshift({"explain", "cub::BlockScan"}), 0, "becomes hipcub::BlockScan."));
  EXPECT_TRUE(ends(hipshift({"explain", "threadIdx"}), 0, "is the same in HIP"));
  EXPECT_TRUE(ends(hipshift({"explain", "spin-lock"}), 0, "fix: "));
  EXPECT_TRUE(ends(hipshift({"explain", "cudaGraphicsVDPAURegisterVideoSurface", "--rules", "rules.toml"}), 0,
                   "Decode on the host."));
  EXPECT_TRUE(ends(hipshift({"explain", "cudaMaloc"}), 2, "Did you mean cudaMalloc"));
}

} // namespace
} // namespace hipshift::test
