#include "lib/port/output/outputs.h"

#include "lib/port/output/manifest.h"
#include "lib/support/error.h"

namespace hipshift::port {
namespace {

Output::Kind kindOfCopy(const fs::path &original) {
  const fs::file_status status = fs::symlink_status(original);
  if (fs::is_symlink(status))
    return Output::Kind::Link;
  return fs::is_directory(status) ? Output::Kind::Folder : Output::Kind::Copy;
}

void addFoldersAbove(const fs::path &relative, const fs::path &root, Outputs &outputs) {
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    const auto [entry, isNew] = outputs.try_emplace(folder);
    if (entry->second.kind != Output::Kind::Folder)
      throw badInput("the port needs a folder '{}' for {}, and the source has a file or link of that name; "
                     "move that away",
                     folder.string(), relative.string());
    if (!isNew)
      return;
    if (fs::is_directory(root / folder))
      entry->second.original = root / folder;
  }
}

} // namespace

Outputs textOutputs(const project::Project &project, const Port &port) {
  Outputs outputs;
  for (std::size_t index = 0; index < project.sources.size(); ++index) {
    const project::SourceFile &source = project.sources[index];
    outputs[source.relative] = {Output::Kind::Text, source.path, &port.files[index].text};
  }
  for (const auto &[relative, text] : port.buildFiles) {
    const fs::path original = project.root / relative;
    outputs[relative] = {Output::Kind::Text, fs::exists(original) ? original : fs::path(), &text};
  }
  for (const auto &[relative, text] : port.supportHeaders)
    outputs[relative] = {Output::Kind::Text, {}, &text};
  return outputs;
}

Outputs allOutputs(const project::Project &project, const Port &port) {
  Outputs outputs = textOutputs(project, port);
  for (const fs::path &relative : project.otherFiles)
    if (relative != Manifest::fileName)
      outputs.try_emplace(relative, Output{kindOfCopy(project.root / relative), project.root / relative});
  // A folder sorts before its contents, so the additions fall behind the iterator.
  for (const auto &entry : outputs)
    addFoldersAbove(entry.first, project.root, outputs);
  return outputs;
}

fs::path linkInPort(const project::Project &project, const fs::path &link) {
  fs::path target = fs::read_symlink(link);
  std::error_code dangling;
  if (const fs::path end = fs::canonical(link, dangling);
      target.is_absolute() && !dangling && isWithin(end, project.root))
    return end.lexically_relative(link.parent_path());
  return target;
}

} // namespace hipshift::port
