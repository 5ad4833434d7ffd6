#include "tests/support/browser.h"

#include "lib/support/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unistd.h>

namespace hipshift::test {
namespace {

/// Goes first in the page, to see all that follows. It leaves its answer as the document's only text.
constexpr std::string_view observer = R"(<head><script>
{
  const problems = [];
  addEventListener('error', event => problems.push(event.message ?? 'a resource failed to load'), true);
  addEventListener('securitypolicyviolation', event => problems.push('asked for ' + event.blockedURI));
  window.alert = window.confirm = window.prompt = text => problems.push('opened a dialog: ' + text);
  addEventListener('load', async () => {
    const value = await (async () => { SCRIPT })().catch(error => void problems.push(error.stack));
    const answer = JSON.stringify({value: value ?? null, problems});
    document.documentElement.textContent = 'ANSWER' + answer.replace(
        /[&<>\u00a0]/g, letter => '\\u' + letter.charCodeAt(0).toString(16).padStart(4, '0'));
  });
}
</script>)";

} // namespace

void BrowserTest::SetUp() {
  for (const char *name : {"chromium", "chromium-browser", "google-chrome"})
    if (const std::optional<fs::path> program = findProgram(name)) {
      chromium_ = *program;
      return;
    }
  GTEST_SKIP() << "needs Chromium on PATH";
}

nlohmann::json BrowserTest::evaluate(const fs::path &page, std::string_view script, unsigned windowWidth) {
  const TemporaryFolder folder;
  std::string html = read(page);
  constexpr std::string_view head = "<head>";
  html.replace(html.find(head), head.size(), replaceAll(observer, "SCRIPT", script));
  writeFile(folder.path() / "page.html", html);

  Arguments command = {chromium_,
                       "--headless",
                       "--disable-gpu",
                       "--disable-quic",
                       "--no-first-run",
                       "--disable-background-networking",
                       "--disable-component-update",
                       "--disable-sync",
                       "--no-proxy-server",
                       "--host-resolver-rules=MAP * ~NOTFOUND",
                       "--user-data-dir=" + (folder.path() / "profile").string(),
                       fmt::format("--window-size={},900", windowWidth),
                       "--virtual-time-budget=20000",
                       "--dump-dom",
                       "file://" + (folder.path() / "page.html").string()};
  // Chromium's sandbox refuses to start as root.
  if (::geteuid() == 0)
    command.emplace_back("--no-sandbox");
  const ProcessResult browser = runProcess({.arguments = command, .secondsAllowed = 300});

  constexpr std::string_view marker = ">ANSWER";
  const std::size_t start = browser.out.find(marker);
  if (start == std::string::npos)
    throw std::runtime_error(
        fmt::format("the script gave no answer; Chromium {}:\n{}", browser.describeEnding(), browser.err));
  const std::string rest = browser.out.substr(start + marker.size());
  const auto answer = nlohmann::json::parse(rest.substr(0, rest.find('<')));
  EXPECT_TRUE(answer["problems"].empty()) << answer["problems"].dump();
  return answer["value"];
}

} // namespace hipshift::test
