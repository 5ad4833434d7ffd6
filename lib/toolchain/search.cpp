#include "lib/toolchain/search.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

#include <fstream>
#include <sstream>

namespace hipshift::toolchain {

fs::path firstExisting(const fs::path &prefix, const std::vector<fs::path> &choices) {
  std::error_code unreadable;
  for (const fs::path &choice : choices)
    if (fs::exists(prefix / choice, unreadable))
      return prefix / choice;
  return {};
}

fs::path findPrefix(const PrefixSearch &search) {
  if (const std::string given = environmentVariable(search.variable); !given.empty()) {
    for (const fs::path &prefix :
         search.meaningsOf != nullptr ? search.meaningsOf(given) : std::vector<fs::path>{given})
      if (!firstExisting(prefix, search.markers).empty())
        return fs::absolute(prefix);
    throw inconclusive("{} is {}, which is not {}: it has no {}", search.variable, given, search.what,
                       search.markers.front().string());
  }
  // The link that hipshift-setup leaves in an installation.
  if (const fs::path link = installedPath("lib/hipshift/toolchains") / search.variable;
      !firstExisting(link, search.markers).empty())
    return fs::canonical(link);
  for (const fs::path &candidate : search.candidates)
    if (!candidate.empty() && !firstExisting(candidate, search.markers).empty())
      return candidate;
  const char *setup = fs::exists(installedPath("bin/hipshift-setup")) ? "hipshift-setup" : "tools/setup";
  throw inconclusive("cannot find {}: run {}, or install it and set {}", search.what, setup, search.variable);
}

fs::path prefixOfProgram(std::string_view name) {
  const std::optional<fs::path> program = findProgram(name);
  return program ? fs::canonical(*program).parent_path().parent_path() : fs::path();
}

int definedInteger(const fs::path &header, std::string_view name) {
  std::ifstream stream(header);
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with("#define"))
      continue;
    std::istringstream words(line);
    std::string directive;
    std::string macro;
    if (int value = 0; words >> directive >> macro >> value && macro == name)
      return value;
  }
  throw inconclusive("{} does not define {}", header.string(), name);
}

} // namespace hipshift::toolchain
