#pragma once

#include "tests/support/workspace.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::test {

/// A test that opens pages in headless Chromium. It is skipped where there is none on PATH.
class BrowserTest : public Workspace {
protected:
  void SetUp() override;

  /// Loads `page`, runs `script` in it as the body of an async function, and returns what that returns. The
  /// test fails if the page throws, opens a dialog or asks for any other resource. A call takes seconds.
  nlohmann::json evaluate(const fs::path &page, std::string_view script, unsigned windowWidth = 1280);

private:
  fs::path chromium_;
};

} // namespace hipshift::test
