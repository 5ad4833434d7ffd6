#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

using Limits = Workspace;

TEST_F(Limits, NoOptionTakesNan) {
  write("main.cu", "int main() {}\n");
  for (const char *key : {"rtol", "atol", "timeout", "fail_if_slower", "same_within"}) {
    write("hipshift.toml", fmt::format("format = 1\n[defaults]\n{} = nan\n", key));
    EXPECT_TRUE(ends(hipshift({"verify", "."}), 2, "is not a number")) << key;
    EXPECT_TRUE(ends(hipshift({"verify", "main.cu", "--" + replaceAll(key, "_", "-") + "=-NaN"}), 2,
                     "is not a number"));
  }
  EXPECT_TRUE(ends(hipshift({"bench", "--timeout", "nan"}), 2, "is not a number"));
}

TEST_F(Limits, ABundlesCountsMustBeInRange) {
  write("main.cu", "int main() {}\n");
  ASSERT_TRUE(ends(hipshift({"run", "main.cu", "--on", "cuda-emu", "--bundle", "bundle"}), 0));
  const std::string job = read("bundle/bundle.json");
  const std::vector<std::pair<std::string, std::string>> changes = {{"repeats", "-1"},
                                                                    {"repeats", "0"},
                                                                    {"repeats", "1.5"},
                                                                    {"repeats", "4294967297"},
                                                                    {"warm_ups", "-1"},
                                                                    {"kernel_timings", "2000000000"},
                                                                    {"runs", "-2"},
                                                                    {"devices", "0"},
                                                                    {"seconds_allowed", "-3"},
                                                                    {"bytes_allowed", "-1"}};
  for (const auto &[key, value] : changes) {
    const std::string quoted = "\"" + key + "\": ";
    write("bundle/bundle.json", replaceAll(job, quoted, quoted + value + ", \"was\": "));
    EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 2, key + " must be")) << value;
  }
}

} // namespace
} // namespace hipshift::test
