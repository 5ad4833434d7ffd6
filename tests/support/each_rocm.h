#pragma once

#include "tests/support/workspace.h"

#include <optional>

namespace hipshift::test {

/// A test that runs with the ROCm that hipshift finds, and again with 6.4. ROCM_PATH then names that, in this
/// process too.
class EachRocm : public Workspace, public testing::WithParamInterface<std::string> {
public:
  static auto versions() { return testing::Values("found", "6_4"); }

protected:
  void SetUp() override;
  void TearDown() override;

private:
  std::optional<std::string> replacedPath_;
};

/// The ROCm 6.4 that tools/test has fetched; empty once Debian has none.
fs::path oldestRocm();
inline constexpr std::string_view withoutOldestRocm =
    "HIPSHIFT_OLDEST_ROCM names no ROCm 6.4; tools/test sets it";

} // namespace hipshift::test
