#pragma once

#include "tests/support/workspace.h"

namespace hipshift::test {

/// A test that writes a project in src/ and ports it to port/.
class BuildFiles : public Workspace {
protected:
  void SetUp() override { write("src/main.cu", "int main() { return cudaDeviceSynchronize(); }\n"); }

  ProcessResult port() { return hipshift({"port", "src", "-o", "port", "--no-parse", "--force"}); }

  /// The port of one build file, which must need no hand edit and be its own port.
  std::string ported(const fs::path &name, std::string_view text) {
    write("src" / name, text);
    EXPECT_TRUE(ends(port(), 0)) << text;
    EXPECT_TRUE(ends(hipshift({"port", "port", "-o", "again", "--no-parse", "--force"}), 0));
    EXPECT_EQ(read("again" / name), read("port" / name));
    return read("port" / name);
  }
};

} // namespace hipshift::test
