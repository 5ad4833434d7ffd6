#include "lib/port/output/changes.h"

#include "lib/port/output/outputs.h"
#include "lib/source/amd_sides.h"
#include "lib/support/error.h"

#include <fmt/format.h>

namespace hipshift::port {
namespace {

void requireRealFoldersAbove(const fs::path &root, const fs::path &relative) {
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path())
    if (const fs::file_status status = fs::symlink_status(root / folder);
        fs::exists(status) && !fs::is_directory(status))
      throw badInput("the port needs a folder {} for {}, and a file or link has that name; move that away",
                     (root / folder).string(), relative.filename().string());
}

bool isAsScanned(const std::string &text, const project::SourceFile &source) {
  return text.size() == source.tokens->text().size() &&
         source::blankedOut(text, source.amdSides) == source.tokens->text();
}

} // namespace

std::vector<Change> changesToSource(const project::Project &project, Port &port) {
  std::vector<Change> changes;
  for (const auto &[relative, output] : textOutputs(project, port)) {
    const fs::path path = project.root / relative;
    const std::optional<std::size_t> source = project.sourceAt(output.original);
    Change change{.relative = relative, .before = {}, .after = *output.text};
    if (fs::exists(path))
      change.before = readFile(path);
    if (source && change.before && !isAsScanned(*change.before, project.sources[*source]))
      throw badInput("{} changed while it was being ported; port again", path.string());
    if (change.before == change.after)
      continue;
    if (fs::is_symlink(path)) {
      port.findings.push_back(
          rules::Finding::of("link-not-ported", path, {},
                             fmt::format("this link leads to {}, which needs porting and is "
                                         "left as it is",
                                         fs::read_symlink(path).string())));
      continue;
    }
    requireRealFoldersAbove(project.root, relative);
    if (source && !change.before && !port.files[*source].edits.empty())
      port.findings.push_back(rules::Finding::of(
          "outside-header", output.original, {},
          fmt::format("this header is outside the tree; its port is {}", relative.string())));
    change.isExecutable = !output.original.empty() && (fs::status(output.original).permissions() &
                                                       fs::perms::owner_exec) != fs::perms::none;
    changes.push_back(std::move(change));
  }
  return changes;
}

} // namespace hipshift::port
