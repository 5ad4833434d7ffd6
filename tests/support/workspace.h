#pragma once

#include "lib/support/process.h"

#include <gtest/gtest.h>

namespace hipshift::test {

fs::path repository();
/// Empty when the build was not told where NVIDIA's samples are.
fs::path nvidiaSamples();
inline fs::path testData() { return repository() / "tests/data"; }

/// The names of the folders in one folder of tests/data, for a test that runs once for each.
std::vector<std::string> dataFolders(const fs::path &relative);
/// A name as GoogleTest allows it.
std::string testName(const testing::TestParamInfo<std::string> &info);

testing::AssertionResult has(std::string_view text, std::string_view part);
/// Checks the exit status, and that stdout or stderr holds `part`.
testing::AssertionResult ends(const ProcessResult &result, int status, std::string_view part = {});

/// A test with a folder of its own, in which it runs hipshift as a user would.
class Workspace : public testing::Test {
protected:
  [[nodiscard]] fs::path path(const fs::path &relative = {}) const { return folder_.path() / relative; }
  void write(const fs::path &relative, std::string_view contents) const {
    writeFile(path(relative), contents);
  }
  [[nodiscard]] std::string read(const fs::path &relative) const { return readFile(path(relative)); }

  ProcessResult run(const Arguments &arguments);
  ProcessResult hipshift(const Arguments &arguments) {
    return run(Arguments{installedPath("bin/hipshift")} + arguments);
  }
  /// Runs a HIP program on the emulator, with 64 lanes and with 32.
  void expectOnBothWidths(const fs::path &program, const std::string &output);
  /// Makes the machine seem to have an NVIDIA GPU, on which nothing can be launched.
  void useFakeNvidiaDriver() { environment["LD_LIBRARY_PATH"] = installedPath("tests/fake-driver"); }

  std::map<std::string, std::string> environment;

private:
  TemporaryFolder folder_;
};

} // namespace hipshift::test
