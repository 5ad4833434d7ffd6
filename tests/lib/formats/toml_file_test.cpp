#include "lib/formats/toml_file.h"
#include "tests/support/workspace.h"

#include <random>

namespace hipshift::test {
namespace {

using TomlFiles = Workspace;

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0)
    all += text;
  return all;
}

TEST_F(TomlFiles, AKeyOfEndlessPartsIsRefused) {
  for (const std::string &line :
       {repeated("a.", 100'000) + "b = 1", "[" + repeated("\"a,=#\" . ", 100'000) + "b]",
        "c = { " + repeated("'\\'.", 100'000) + "b = 1 }"}) {
    write("hipshift.toml", "format = 1\n" + line + "\n");
    EXPECT_TRUE(ends(hipshift({"verify", "."}), 2, "hipshift.toml:2: a key has more than 16 dotted parts"));
    EXPECT_TRUE(ends(hipshift({"explain", "cudaFree", "--rules", "hipshift.toml"}), 2, "dotted parts"));
  }
}

TEST_F(TomlFiles, DotsElsewhereNeitherCountNorHideAKey) {
  const std::string dots = repeated("a.", 40);
  const std::vector<std::string> values = {"\"" + dots + "\\\"" + dots + "\"",
                                           "'" + dots + "\\'",
                                           "\"\"",
                                           "''",
                                           "\"\"\"\n" + dots + "\"\n\\\"\"\"" + dots + "\"\"\"\"",
                                           std::string(3, '\'') + dots + "\n" + std::string(5, '\''),
                                           "[" + repeated("1.5, ", 40) + "]",
                                           "1.5 # it's \"" + dots};
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    std::string text = "format = 1\n";
    for (auto key = random() % 6; key > 0; --key)
      text += fmt::format("a.key{} = {}\n", key, values[random() % values.size()]);
    write("good.toml", text);
    EXPECT_NO_THROW(formats::readVersionedToml(path("good.toml"), 1)) << text;
    write("bad.toml", text + repeated("b.", 40) + "c = 1\n");
    EXPECT_THROW(formats::readVersionedToml(path("bad.toml"), 1), Error) << text;
  }
}

} // namespace
} // namespace hipshift::test
