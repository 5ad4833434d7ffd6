#include "lib/support/text.h"
#include "tests/support/browser.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

using nlohmann::json;

constexpr std::string_view helpers = R"(
  const all = selector => [...document.querySelectorAll(selector)];
  const texts = selector => all(selector).map(node => node.textContent.trim());
  const follow = link => new Promise(done => { addEventListener('hashchange', done); link.click(); });
  const fileLink = path => all('#files a').find(link => link.textContent === path);
  const side = column => all('.code tbody tr:not(.finding, .fold)')
      .filter(row => row.cells[column].textContent).map(row => row.cells[column + 1].textContent + '\n').join('');
)";

class CoveragePage : public BrowserTest {
protected:
  json portAndEvaluate(std::string_view script, unsigned windowWidth = 1280) {
    write("rules.toml", "format = 1\n[names]\ncudaLacking = { advice = \"<img src=x onerror=alert(1)>\" }\n");
    EXPECT_TRUE(ends(
        hipshift({"port", "src", "-o", "out", "--no-parse", "--rules", "rules.toml", "--report", "report"}),
        1));
    return evaluate("report/index.html", std::string(helpers).append(script), windowWidth);
  }
};

TEST_F(CoveragePage, ShowsBothSidesAsTextWithFindingsInPlace) {
  const std::string source = "// </script><script>alert(1)</script><!-- {{ x }} caf\xE9\n"
                             "__global__ void kernel(int *p) {\n"
                             "  asm(\"popc.b32 %0, %1;\"\n"
                             "      : \"=r\"(p[0]) : \"r\"(p[1]));\n"
                             "}\n"
                             "void host() { cudaLacking(\"<img src=x onerror=alert(1)>\"); }\n"
                             "void last() { cudaFree(0); }\n";
  const std::string name = "<img src=x onerror=alert(1)> &#1.cu";
  write("src/" + name, source);
  write("src/Makefile", "all:\n\tnvcc -o a a.cu\n");
  const json seen = portAndEvaluate(R"(
    const files = texts('#files a');
    await follow(fileLink(files[0]));
    all('#source button').find(button => button.textContent === 'Show all lines').click();
    const result = {files, source: side(0), port: side(2), inserted: texts('ins'), note: texts('.finding')[0],
                    noted: all('.finding')[0].previousSibling.cells[0].textContent, images: all('img').length};
    await follow(fileLink('Makefile'));
    return {...result, makefile: [side(0), side(2)],
            fits: document.documentElement.scrollWidth <= innerWidth};
  )",
                                    500);
  EXPECT_EQ(seen["files"][0], name);
  EXPECT_EQ(seen["source"], replaceAll(source, "\xE9", "\xC3\xA9"));
  EXPECT_EQ(seen["port"], replaceAll(read("out/" + name), "\xE9", "\xC3\xA9"));
  EXPECT_EQ(seen["inserted"].back(), "hipFree");
  EXPECT_TRUE(has(seen["note"].get<std::string>(), "<img src=x onerror=alert(1)>"));
  EXPECT_EQ(seen["noted"], "6");
  EXPECT_EQ(seen["images"], 0);
  EXPECT_EQ(seen["makefile"], json::array({read("src/Makefile"), read("out/Makefile")}));
  EXPECT_EQ(seen["fits"], true);
}

TEST_F(CoveragePage, SortsFiltersAndLinksInALargeTree) {
  for (int file = 0; file < 300; ++file)
    write(fmt::format("src/part{}/file{}.cu", file % 10, file), "void f() { cudaFree(0); }\n");
  std::string lines;
  for (int line = 1; line < 6000; ++line)
    lines += "int x = cudaFree(0);\n";
  write("src/long.cu", lines + "int y = cudaLacking();\n");
  const json seen = portAndEvaluate(R"(
    const result = {rows: texts('#files tbody tr').length, first: texts('#files a')[0]};
    all('#files th button').find(button => button.textContent === 'Edits').click();
    all('#files th button').find(button => button.textContent === 'Edits').click();
    result.fewestEdits = texts('#files a')[0];
    all('#folders tbody button').find(button => button.textContent === 'part7/').click();
    all('#files .tools button')[0].click();
    result.inFolder = texts('#files a').length;
    const task = all('#work details')[0];
    await new Promise(done => { task.addEventListener('toggle', done); task.open = true; });
    await follow(task.querySelector('a'));
    return {...result, target: texts('.target td')[0], drawn: all('.code tr').length};
  )");
  EXPECT_EQ(seen["rows"], 25);
  EXPECT_EQ(seen["first"], "long.cu");
  EXPECT_NE(seen["fewestEdits"], "long.cu");
  EXPECT_EQ(seen["inFolder"], 30);
  EXPECT_EQ(seen["target"], "6000");
  EXPECT_LT(seen["drawn"], 3000);
}

TEST_F(CoveragePage, LeadsFromALibraryToItsLinesAndBackAmong2000Files) {
  for (int file = 0; file < 2000; ++file)
    write(fmt::format("src/part{}/file{}.cu", file % 40, file), "void f() { cudaFree(0); }\n");
  std::string filters = "#include <npp.h>\n";
  for (int use = 0; use < 33; ++use)
    filters += "int x = nppiFilter_8u_C1R(0);\n";
  write("src/filters.cu", filters);
  write("src/load.cu", "void f() {\n cudaFree(0);\n" + std::string(200, '\n') + " cudaFree(0);\n" +
                           std::string(200, '\n') + " cuModuleLoadData(0, 0);\n}\n");
  const json seen = portAndEvaluate(R"(
    const named = (selector, text) => all(selector).find(node => node.textContent === text);
    const go = change => new Promise(done => { addEventListener('hashchange', done); change(); });
    const press = label => { named('#source button', label).click(); return texts('.target td')[0]; };
    const result = {firstTask: texts('#work tbody tr:first-child td').slice(3)};
    const search = text => {
      const filter = all('#work input')[0];
      filter.value = text;
      filter.dispatchEvent(new Event('input'));
      return texts('#work .badge');
    };
    result.tasks = [search('load.cu'), search('driver')];
    const driver = named('#libraries a', 'driver');
    result.driver = driver.closest('tr').querySelector('.meter').textContent;
    driver.scrollIntoView();
    const place = scrollY;
    await follow(driver);
    result.uses = texts('.uses a');
    await follow(all('.uses a')[0]);
    result.focus = document.activeElement.className;
    result.code = texts('.finding code');
    result.steps = ['Previous change', 'Previous change', 'Next change', 'Next finding', 'Previous change', 'Next finding'].map(press);
    result.stepFocus = document.activeElement.textContent;
    press('Show all lines');
    const labels = all('.code th')[0].getBoundingClientRect();
    result.labelsShow = scrollY > 1000 && document.elementFromPoint(labels.left + 9, labels.top + 9).textContent;
    await go(() => history.back());
    await go(() => history.back());
    result.back = [place > 0 && scrollY === place, document.activeElement === driver];
    await follow(fileLink('filters.cu'));
    result.explained = all('.code .left').every(row => row.nextSibling.matches('.finding'));
    result.missing = [];
    for (const hash of ['#file=gone.cu', '#file=load.cu&line=9000']) {
      await go(() => location.hash = hash);
      result.missing.push(texts('[role=alert]')[0].split('.')[0]);
    }
    return result;
  )");
  EXPECT_EQ(seen, json::parse(R"({
    "firstTask": ["34", "1"], "tasks": [["device-binary"], ["device-binary"]], "driver": "0.0%",
    "uses": ["load.cu:404"], "focus": "changed left target", "code": ["hipcc --genco"],
    "steps": ["203", "2", "203", "404", "203", "404"], "stepFocus": "Next finding", "labelsShow": "CUDA",
    "back": [true, true], "explained": true,
    "missing": ["This report has no such file", "This file has no such line"]})"));
}

} // namespace
} // namespace hipshift::test
