#include "lib/support/text.h"
#include "tests/support/browser.h"
#include "verify/report/result_json.h"
#include "verify/report/verification_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

using record::Record;
using verify_report::ProgramReport;

using VerificationPage = BrowserTest;

constexpr std::string_view markup = R"(<script>alert(1)</script><img src="x"> &amp; {{ title }} ]]>)";

Record stored(const std::string &name) { return record::readRecord(testData() / "records" / name); }

Record printing(const std::string &target, const std::string &output) {
  Record record;
  record.job.target = target;
  record.runs.assign(3, {.seconds = 1, .out = output, .err = {}});
  return record;
}

compare::ProgramResult resultOf(const std::string &name, const std::vector<Record> &records) {
  const compare::Judgement judgement = compare::judgeRecords(records[0], records[1], {}, {});
  return {.name = name,
          .verdict = judgement.verdict(),
          .reason = judgement.conclusion(),
          .records = records,
          .judgements = {judgement}};
}

/// A curve over sizes, and a matrix of three GPUs.
std::string sweep(double scale) {
  std::string text = "Upload\nBytes\tBandwidth(GB/s)\n";
  for (int step = 1; step <= 10; ++step)
    text += fmt::format("{}\t{:.1f}\n", 1024 << step, step * scale);
  return text +
         "\nBandwidth Matrix (GB/s)\nGPU 0 1 2\n0 2500.1 50.2 50.3\n1 50.4 2500.5 12.6\n2 50.7 12.8 2500.9\n";
}

TEST_F(VerificationPage, ShowsOutputBuffersChartsAndHeatMaps) {
  compare::ProgramResult wrong =
      resultOf("heat", {stored("heat-hip-nvidia.json"), stored("heat-planted.json")});
  wrong.judgements[0].results.buffers = {{.name = "#2 (grid)",
                                          .outcome = compare::Outcome::Differs,
                                          .type = "float",
                                          .values = 4096,
                                          .divergence = compare::Divergence{.place = "[77]",
                                                                            .reference = "1.5",
                                                                            .candidate = "2.5",
                                                                            .differing = 3,
                                                                            .values = 4096,
                                                                            .kernel = "diffuse"}}};
  Record emulated = printing("hip-emu:gfx942", sweep(777.7));
  emulated.job.platform = record::Platform::EmulatedAmd;
  verify_report::writeVerificationReport(
      path("report"), "repository",
      {ProgramReport::of(
           resultOf("bandwidth", {stored("bandwidth-cuda.json"), stored("bandwidth-hip-nvidia.json")})),
       ProgramReport::of(resultOf("p2p", {stored("p2p-cuda.json"), stored("p2p-hip-nvidia.json")})),
       ProgramReport::of(wrong),
       ProgramReport::of(
           resultOf("sweep", {printing("cuda", sweep(5.5)), printing("hip-nvidia", sweep(4.4))})),
       ProgramReport::of(resultOf("emulated", {printing("cuda", sweep(5.5)), emulated}))});

  const nlohmann::json seen = evaluate("report/index.html", R"(
    const all = selector => [...document.querySelectorAll(selector)];
    const open = all('.comparison[open]').map(details => details.parentElement.id);
    all('details').forEach(details => details.open = true);
    const row = all('#program-3 .output .differs')[0].querySelectorAll('td');
    const cells = all('#program-4 .heat table')[0].querySelectorAll('td');
    const colour = cell => getComputedStyle(cell).backgroundColor;
    return {
      open, verdicts: all('#summary .badge:first-child').map(badge => badge.textContent),
      bars: all('#program-1 .bar i').filter(bar => bar.offsetWidth > 0).length,
      heatMaps: all('#program-2 .heat table').length,
      heading: all('#program-4 h3')[0].textContent,
      speedFirst: all('#program-4 h4')[0].textContent,
      banners: ['#program-4 > .warn', '#program-4 .speed.warn', '#summary .slower'].map(what => all(what).length > 0),
      worst: all('#program-4 .speed')[0].textContent.split(':')[0],
      direction: all('#program-4 .speeds td:nth-child(2)')[0].textContent,
      widths: all('#program-4 polyline').map(curve => getComputedStyle(curve).strokeWidth),
      sideBySide: row[0].offsetTop == row[1].offsetTop && row[0].offsetLeft < row[1].offsetLeft,
      divergence: all('.divergence dd').map(part => part.textContent.trim()),
      curves: all('#program-4 polyline').map(curve => curve.points.length),
      colours: new Set([cells[0], cells[1], cells[5]].map(colour)).size,
      slower: all('#program-4 .speeds .badge.bad').length,
      emulatedCurves: all('#program-5 polyline').length,
      overflows: document.documentElement.scrollWidth > innerWidth};)",
                                       600);
  EXPECT_EQ(seen, nlohmann::json::parse(R"json({
    "heading": "cuda (reference) and hip-nvidia", "speedFirst": "Speed", "banners": [true, true, true],
    "worst": "At worst, hip-nvidia takes 25.0% more time than cuda", "direction": "GB/shigher is better",
    "widths": ["6px", "2px"],
    "open": ["program-3", "program-4"], "verdicts": ["pass", "pass", "fail", "pass", "pass"], "bars": 6, "heatMaps": 0,
    "sideBySide": true, "divergence": ["[77]", "1.5", "2.5", "3 of 4096", "diffuse"], "curves": [10, 10],
    "colours": 3, "slower": 10, "emulatedCurves": 1, "overflows": false})json"));
  for (const char *file : {"report/index.html", "report/report.json"})
    EXPECT_FALSE(contains(read(file), "777.7")) << "an emulated timing is in " << file;
}

TEST_F(VerificationPage, LeadsFromAWrongValueAndARaceToTheSource) {
  write("app/main.cu", R"(#include <cstdio>
__global__ void turn(int *out, int never) {
  __shared__ int cells[128];
  cells[threadIdx.x] = threadIdx.x < 200 ? threadIdx.x + 1 : 0;
  __syncthreads();
  if (never)
    printf("<b>\n");
  out[threadIdx.x] = 2 * cells[127 - threadIdx.x];
}
int main() {
  int *out, first;
  cudaMalloc(&out, 512);
  turn<<<1, 128>>>(out, 0);
  cudaMemcpy(&first, out, 4, cudaMemcpyDeviceToHost);
  std::printf("%d\n", first);
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "out"}), 0));
  write("out/main.cu",
        replaceAll(replaceAll(read("out/main.cu"), "  __syncthreads();\n", ""), "2 * ", "3 * "));
  const ProcessResult result =
      hipshift({"verify", "app", "--hip", "out", "--on", "cuda-emu,hip-emu", "--report", "report"});
  ASSERT_TRUE(ends(result, 1));
  EXPECT_FALSE(contains(result.out + read("report/index.html"), "results agree"));
  EXPECT_EQ(evaluate("report/index.html", R"(
    const all = selector => [...document.querySelectorAll(selector)];
    const row = text => [...all('.source tr').find(row => row.textContent.includes(text)).querySelectorAll('td')]
        .map(cell => cell.textContent.trim());
    return {links: ['.hazards a', '.divergence a'].map(link => all(all(link)[0].hash)[0].textContent),
            barrier: row('__syncthreads'), print: row('<b>').slice(1), race: row('127')};)"),
            nlohmann::json::parse(R"json({"links": ["Source main.cu", "Source main.cu"],
    "barrier": ["__syncthreads();", "", ""], "print": ["printf(\"<b>\\n\");", "did not run"],
    "race": ["out[threadIdx.x] = 2 * cells[127 - threadIdx.x];",
             "out[threadIdx.x] = 3 * cells[127 - threadIdx.x];", "reported"]})json"));
}

TEST_F(VerificationPage, KeepsAProgramsWordsAsText) {
  const std::string line(markup);
  Record reference = printing(line, line + " 5.5 GB/s\n" + line + "\n");
  reference.job.program = line;
  reference.job.arguments = {line};
  reference.runs.back().err = line;
  record::writeRecord(path("a.json"), reference);
  Record candidate = printing("b", line + " 5.5 GB/s\n" + line + " \x01\xE9\xEF\xBF\xBF\n");
  candidate.job.arguments = {line};
  record::writeRecord(path("b.json"), candidate);
  ASSERT_TRUE(ends(hipshift({"compare", "a.json", "b.json", "--report", "report"}), 1));

  const nlohmann::json seen =
      evaluate("report/index.html", "const junit = " + nlohmann::json(read("report/junit.xml")).dump() + R"(;
    const xml = new DOMParser().parseFromString(junit, 'application/xml');
    return {elements: document.querySelectorAll('main script, main img').length,
            line: document.querySelector('.output .differs td').textContent,
            xmlErrors: xml.querySelectorAll('parsererror').length,
            suite: xml.querySelector('testsuite').getAttribute('name')};)");
  EXPECT_EQ(seen, (nlohmann::json{{"elements", 0}, {"line", line}, {"xmlErrors", 0}, {"suite", line}}));
}

} // namespace
} // namespace hipshift::test
