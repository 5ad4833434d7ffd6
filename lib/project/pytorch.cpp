#include "lib/project/pytorch.h"

#include "lib/project/units.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

#include <array>

namespace hipshift::project {
namespace {

constexpr std::uintmax_t largestScriptBytes = std::uintmax_t{1} << 20;

} // namespace

bool isPyTorchHeader(const Include &include) {
  return !include.source && contains(include.spelling, "/") && !contains(include.spelling, "..") &&
         isOneOf(split(include.spelling, '/').front(), {"torch", "ATen", "c10", "THC"});
}

std::vector<std::string> rocmNamesOfPyTorchHeader(std::string_view spelling) {
  if (!spelling.starts_with("THC/") && (spelling.starts_with("torch/") || !contains(spelling, "/cuda/")))
    return {};
  std::vector<std::string> names = {
      replaceAll(replaceAll(replaceAll(spelling, "cuda", "hip"), "CUDA", "HIP"), "THC", "THH")};
  for (const auto &[header, part] :
       {std::pair{"Guard", "GuardImpl"}, {"Stream", "Stream"}, {"CachingAllocator", "CachingAllocator"}})
    if (spelling == std::string("c10/cuda/CUDA") + header + ".h")
      names.push_back(std::string("ATen/hip/impl/HIP") + part + "MasqueradingAsCUDA.h");
  return names;
}

bool mayBeRenamedByPyTorch(std::string_view name) {
  const std::string lower = toLower(name);
  return std::ranges::any_of(std::array{"cu", "nv", "nccl", "make_cu", "__nv_bfloat16"},
                             [&](const char *start) { return lower.starts_with(start); });
}

void findPyTorch(Project &project) {
  project.usesPyTorch = std::ranges::any_of(project.sources, [](const SourceFile &source) {
    return std::ranges::any_of(source.includes, isPyTorchHeader);
  });
  for (const fs::path &relative : project.otherFiles)
    if (const fs::path file = project.root / relative;
        relative.extension() == ".py" && !liesIn(relative, supportFolder) &&
        !project.excluded.contains(relative) && fs::is_regular_file(fs::symlink_status(file)) &&
        fs::file_size(file) <= largestScriptBytes && contains(readFile(file), "cpp_extension"))
      project.extensionScripts.push_back(relative);
}

} // namespace hipshift::project
