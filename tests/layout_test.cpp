// Holds the code to the parts that its CMakeLists.txt files declare.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <set>

#include <fmt/format.h>

namespace hipshift::test {
namespace {

using Graph = std::map<std::string, std::set<std::string>>;
using Problems = std::vector<std::string>;

/// A circle that can be reached from `trail`'s end, as "a -> b -> a"; empty if there is none.
std::string circleFrom(const Graph &graph, std::vector<std::string> trail, std::set<std::string> &cleared) {
  const std::string node = trail.back();
  if (const auto first = std::ranges::find(trail, node); first + 1 != trail.end())
    return join({first, trail.end()}, " -> ");
  if (graph.contains(node) && !cleared.contains(node))
    for (const std::string &next : graph.at(node))
      if (std::string circle = circleFrom(graph, trail + Arguments{next}, cleared); !circle.empty())
        return circle;
  cleared.insert(node);
  return {};
}

void reportCircle(const Graph &graph, Problems &problems) {
  std::set<std::string> cleared;
  for (const auto &entry : graph)
    if (const std::string circle = circleFrom(graph, {entry.first}, cleared); !circle.empty())
      return problems.push_back("circle: " + circle);
}

int layerOf(std::string_view part) {
  return part.starts_with("lib/") ? 0 : part.starts_with("verify/") ? 1 : 2;
}

/// That of the folder below lib/, verify/ or tools/, unless its name is taken or is none in C++.
std::string namespaceOf(const std::string &part) {
  const std::vector<std::string_view> folders = split(part, '/');
  const std::map<std::string, std::string> others = {{"lib/support", "hipshift"},
                                                     {"verify/report", "hipshift::verify_report"},
                                                     {"tools/hipshift", "hipshift::cli"},
                                                     {"tools/generate-rules", "hipshift::generator"}};
  const std::string top = fmt::format("{}/{}", folders[0], folders[1]);
  return others.contains(top) ? others.at(top) : fmt::format("hipshift::{}", folders[1]);
}

/// `parts` has a line for each: its folder, and then those that it may use.
Problems problemsIn(const fs::path &root, std::string_view parts) {
  Problems problems;
  Graph allowed;
  for (const std::string_view line : splitLines(parts)) {
    const std::vector<std::string_view> words = split(line, ' ');
    allowed[std::string(words.front())] = {words.begin() + 1, words.end()};
  }
  Graph used;
  // A header and its source count as one.
  Graph files;
  std::set<fs::path> sources;
  for (const char *top : {"lib", "verify", "tools"})
    for (const fs::path &file : fs::recursive_directory_iterator(root / top))
      if (isOneOf(file.extension().native(), {".h", ".cpp"}))
        sources.insert(file.lexically_relative(root));
  for (const fs::path &file : sources) {
    const std::string part = file.parent_path();
    if (!allowed.contains(part)) {
      problems.push_back(file.string() + " is in no part");
      continue;
    }
    const std::string text = readFile(root / file);
    for (const std::string_view line : splitLines(text)) {
      if (line.starts_with("namespace hipshift") && line != "namespace " + namespaceOf(part) + " {" &&
          (part == "lib/support" || !line.starts_with("namespace " + namespaceOf(part) + "::")))
        problems.push_back(fmt::format("{} is outside {}", file.string(), namespaceOf(part)));
      const std::vector<std::string_view> quoted = split(line, '"');
      if (quoted.front() != "#include " || quoted[1].ends_with(".inc"))
        continue;
      const fs::path header = quoted[1];
      if (header.parent_path() != part &&
          !allowed[part].contains(*used[part].insert(header.parent_path()).first))
        problems.push_back(fmt::format("{} may not include {}", file.string(), header.string()));
      if (header.parent_path() / header.stem() != part / file.stem())
        files[part / file.stem()].insert(header.parent_path() / header.stem());
    }
  }
  for (const auto &[part, uses] : allowed)
    for (const std::string &other : uses) {
      if (layerOf(other) > layerOf(part))
        problems.push_back(fmt::format("{} lies below {}", part, other));
      if (!used[part].contains(other))
        problems.push_back(fmt::format("{} does not use {}", part, other));
    }
  reportCircle(allowed, problems);
  reportCircle(files, problems);
  return problems;
}

using Layout = Workspace;

TEST_F(Layout, EachPartIncludesOnlyWhatItNamesAndNothingGoesInACircle) {
  EXPECT_EQ(problemsIn(repository(), readFile(installedPath("parts.txt"))), Problems());
}

TEST_F(Layout, EachKindOfBreachIsFound) {
  write("lib/low/grid_worker.h", "#include \"lib/low/launch.h\"\nnamespace hipshift::low {\n");
  write("lib/low/launch.cpp", "#include \"lib/low/grid_worker.h\"\n#include \"verify/high/h.h\"\n");
  write("verify/high/h.h", "#include \"lib/low/launch.h\"\nnamespace hipshift {\n");
  write("tools/stray/main.cpp", "");
  const Problems always = {"tools/stray/main.cpp is in no part", "verify/high/h.h is outside hipshift::high"};
  const Problems ofFiles = {"circle: lib/low/grid_worker -> lib/low/launch -> lib/low/grid_worker"};
  EXPECT_EQ(problemsIn(path(), "lib/low\nverify/high lib/low lib/idle\n"),
            Problems{"lib/low/launch.cpp may not include verify/high/h.h"} + always +
                Problems{"verify/high does not use lib/idle"} + ofFiles);
  const Problems ofParts = {"lib/low lies below verify/high", "circle: lib/low -> verify/high -> lib/low"};
  EXPECT_EQ(problemsIn(path(), "lib/low verify/high\nverify/high lib/low\n"), always + ofParts + ofFiles);
}

TEST_F(Layout, TheTopLevelHasOnlyItsOwnEntries) {
  const ProcessResult tracked = run({"git", "-C", repository(), "ls-tree", "--name-only", "HEAD"});
  if (!tracked.succeeded())
    GTEST_SKIP() << "the sources are not a Git checkout";
  std::vector<std::string_view> names = splitLines(tracked.out);
  std::erase_if(names, [](std::string_view name) { return name.starts_with('.'); });
  EXPECT_EQ(join({names.begin(), names.end()}, " "),
            "CMakeLists.txt LICENSE README.md docs lib rules samples tests tools verify");
}

TEST_F(Layout, TheTestsMirrorTheSource) {
  for (const fs::path &file : fs::recursive_directory_iterator(repository() / "tests"))
    if (file.filename().native().ends_with("_test.cpp")) {
      EXPECT_TRUE(
          fs::is_directory(repository() / file.parent_path().lexically_relative(repository() / "tests")))
          << file;
    }
}

} // namespace
} // namespace hipshift::test
