#include "tests/support/faults.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift::test {

void expectReport(const ProcessResult &result, const Fault &fault, const fs::path &source) {
  const std::string text = readFile(source);
  const auto line =
      std::ranges::count(text.substr(0, text.find(fmt::format("// {}\n", fault.kernel))), '\n') + 1;
  EXPECT_TRUE(ends(result, fault.status, fault.message)) << fault.argument;
  EXPECT_TRUE(has(result.err, fmt::format("in kernel {}(", fault.kernel)));
  EXPECT_TRUE(has(result.err, fmt::format("at main.cu:{}\n  by thread ({}", line, fault.thread)));
}

} // namespace hipshift::test
