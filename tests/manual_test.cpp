// The manual against the program. A ```console block is run; a ```sh block needs GPUs or the reader's own
// code.

#include "lib/support/text.h"
#include "tests/support/pytorch.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

#include <regex>

namespace hipshift::test {
namespace {

class Manual : public Workspace {};
class Guides : public Workspace, public testing::WithParamInterface<std::string> {};

/// Each command must succeed, unless `echo $?` follows, and print the lines under it. "..." stands for any
/// text.
TEST_P(Guides, CommandsPrintWhatIsShown) {
  environment["HIPSHIFT_PYTHON"] = fetchedPython("pytorch");
  if (GetParam() == "pytorch" && environment["HIPSHIFT_PYTHON"].empty())
    GTEST_SKIP() << withoutPyTorch;
  fs::copy(repository() / "samples", path("samples"), fs::copy_options::recursive);
  environment["PATH"] = installedPath("bin").string() + ":" + environmentVariable("PATH");
  const std::string page =
      readFile(repository() / (GetParam() == "README" ? "." : "docs/guides") / (GetParam() + ".md"));
  ProcessResult last;
  std::size_t commands = 0;
  bool isRun = false;
  for (const std::string_view line : splitLines(page)) {
    if (line.starts_with("```") || (isRun && line.starts_with("$ ") && line != "$ echo $?")) {
      ASSERT_TRUE(ends(last, 0)) << "before " << line;
    }
    if (line.starts_with("```")) {
      isRun = line == "```console";
    } else if (isRun && line == "$ echo $?") {
      last = {.out = fmt::format("{}\n", last.status), .err = {}};
    } else if (isRun && line.starts_with("$ ")) {
      last = run({"sh", "-c", std::string(line.substr(2))});
      ++commands;
    } else if (isRun) {
      const std::string parts = replaceAll(line, "...", "\n");
      for (const std::string_view part : split(parts, '\n'))
        EXPECT_TRUE(has(last.out + last.err, trim(part)));
    }
  }
  EXPECT_GT(commands, 0U);
}

INSTANTIATE_TEST_SUITE_P(Manual, Guides,
                         testing::Values("README", "port", "upstream", "pytorch", "no-gpu", "real-gpus",
                                         "failed-verdict"),
                         testName);

TEST_F(Manual, ListsTheOptionsThatTheProgramHas) {
  std::string page =
      "# Options\n\nWhat `hipshift COMMAND --help` prints. [Commands](commands.md) says what each is for.\n";
  for (const char *command : {"scan", "port", "explain", "run", "compare", "verify", "bench", "doctor"}) {
    const std::string help = hipshift({command, "--help"}).out;
    page += fmt::format("\n## {}\n\n```\n{}\n```\n", command,
                        trim(std::regex_replace(help, std::regex(" +\n"), "\n")));
  }
  const fs::path file = repository() / "docs/options.md";
  if (!environmentVariable("HIPSHIFT_UPDATE_GOLDEN").empty())
    writeFile(file, page);
  EXPECT_EQ(readFile(file), page) << "HIPSHIFT_UPDATE_GOLDEN=1 rewrites the page";
}

TEST_F(Manual, EveryLinkLeadsToAPageAndItsHeading) {
  std::vector<fs::path> pages(fs::recursive_directory_iterator(repository() / "docs"), {});
  std::erase_if(pages, [](const fs::path &page) { return page.extension() != ".md"; });
  pages.push_back(repository() / "README.md");
  const std::regex link(R"(\]\(([^):#]*)(?:#([^)]*))?\))");
  for (const fs::path &page : pages) {
    const std::string text = readFile(page);
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      const fs::path target = found->str(1).empty() ? page : page.parent_path() / found->str(1);
      ASSERT_TRUE(fs::exists(target)) << page << found->str();
      if (!(*found)[2].matched)
        continue;
      std::string headings = replaceAll(toLower(readFile(target)), " ", "-");
      std::erase_if(headings, [](char letter) { return contains("`'.,:()+", {&letter, 1}); });
      EXPECT_TRUE(contains(headings, "#-" + found->str(2) + "\n")) << page << found->str();
    }
  }
}

} // namespace
} // namespace hipshift::test
