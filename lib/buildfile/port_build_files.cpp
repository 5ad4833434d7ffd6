#include "lib/buildfile/port_build_files.h"

#include "base/text.h"
#include "lib/project/build_files.h"

namespace hipshift {

void portBuildFiles(const Project &project, Port &port) {
  for (const fs::path &relative : project.otherFiles) {
    const fs::path file = project.root / relative;
    if (!isBuildFile(file) || project.excluded.contains(relative) ||
        !fs::is_regular_file(fs::symlink_status(file)))
      continue;
    if (const std::string text = toLower(readFile(file)); contains(text, "nvcc") || contains(text, "cuda"))
      port.findings.push_back(
          Finding::of("build-file", file, {}, "copied unchanged: it still builds with CUDA"));
  }
}

} // namespace hipshift
