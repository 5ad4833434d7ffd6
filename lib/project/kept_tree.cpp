#include "lib/project/kept_tree.h"

#include "lib/formats/toml_file.h"
#include "lib/project/units.h"

#include <fmt/format.h>

namespace hipshift::project {
namespace {

constexpr int keptTreeFormat = 1;

} // namespace

fs::path keptTreeMark() { return fs::path(supportFolder) / "kept.toml"; }

std::string keptTreeMarkText() {
  return fmt::format("# `hipshift port --keep-cuda` writes this folder. Only a build with USE_HIP reads it.\n"
                     "format = {}\n",
                     keptTreeFormat);
}

bool isKeptTree(const fs::path &root) {
  std::error_code unreachable;
  return fs::is_regular_file(root / keptTreeMark(), unreachable) &&
         !formats::readVersionedToml(root / keptTreeMark(), keptTreeFormat).empty();
}

Arguments amdSideFlags(const fs::path &root) {
  return {"-I", root / supportFolder / forwardingFolder, "-include", std::string(preludeHeader)};
}

} // namespace hipshift::project
