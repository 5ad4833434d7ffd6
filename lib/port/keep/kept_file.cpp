#include "lib/port/keep/kept_file.h"

#include "lib/port/runtime_code.h"
#include "lib/project/pytorch.h"
#include "lib/project/units.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

namespace hipshift::port {
namespace {

using project::Project;
using project::SourceFile;

/// The folder of the well-known library that a file belongs to; empty if there is none.
fs::path libraryAround(const SourceFile &file) {
  fs::path folder;
  for (const fs::path &part : file.relative.parent_path())
    if (folder /= part; isOneOf(part.native(), {"Eigen", "glm"}))
      return folder;
  return {};
}

void markVendored(const Project &project, std::vector<KeptFile> &files) {
  std::set<fs::path> knowHip;
  for (const SourceFile &file : project.sources)
    if (const std::string &text = file.tokens->text();
        contains(text, "__HIPCC__") || contains(text, "__HIP__") || contains(text, "EIGEN_HIPCC"))
      knowHip.insert(libraryAround(file));
  knowHip.erase(fs::path());
  for (KeptFile &file : files)
    if (file.isVendored = knowHip.contains(libraryAround(*file.source)); file.isVendored)
      file.edits.clear();
}

/// A host compiler includes nothing by itself, so it has CUDA's names only after one of CUDA's headers.
void markHostFiles(const Project &project, const rules::RuleSet &rules, std::vector<KeptFile> &files) {
  const auto forwards = [&](std::size_t source) {
    return std::ranges::any_of(project.sources[source].includes, [&](const project::Include &include) {
      return canForward(include, rules) || project::isPyTorchHeader(include);
    });
  };
  for (std::size_t unit = 0; unit < files.size(); ++unit) {
    const SourceFile &file = project.sources[unit];
    if (!file.isUnit && !files[unit].ported->isSetAside)
      continue;
    const bool isC = file.language == source::Language::C;
    if (!isC && file.language != source::Language::Cxx)
      continue;
    const std::vector<std::size_t> reached = project.reachableFrom(unit);
    // PyTorch's build gives the host's compiler the prelude too.
    const bool isServed = !project.extensionScripts.empty() || std::ranges::any_of(reached, forwards);
    for (const std::size_t source : file.isUnit ? reached : std::vector{unit}) {
      files[source].reader = std::min(files[source].reader, isC ? Reader::C : Reader::Cxx);
      files[source].isServed = files[source].isServed && isServed;
    }
  }
}

/// hipRTC does not search the generated folder.
void markFilesReadAtRunTime(const Project &project, std::vector<KeptFile> &files) {
  const auto anyHas = [&](const std::string &text) {
    return std::ranges::any_of(project.sources,
                               [&](const SourceFile &file) { return contains(file.tokens->text(), text); });
  };
  if (!usesNvrtc(project))
    return;
  for (std::size_t index = 0; index < files.size(); ++index)
    if (const SourceFile &file = project.sources[index];
        file.language == source::Language::Cuda && anyHas(file.relative.filename().string() + '"'))
      for (const std::size_t source : project.reachableFrom(index))
        files[source].isServed = false;
}

} // namespace

bool KeptFile::isForNvidiaOnly(source::TokenIndex token) const {
  return source::isForNvidiaOnly(*source->tokens, token, ownSwitch);
}

bool canForward(const project::Include &include, const rules::RuleSet &rules) {
  const rules::Rule *rule = include.source ? nullptr : rules.header(include.spelling);
  return rule != nullptr && rule->isMapped() && !include.spelling.starts_with('/') &&
         !contains(include.spelling, "..");
}

std::vector<KeptFile> startKeeping(const Project &project, const rules::RuleSet &rules, const Port &port) {
  std::vector<KeptFile> files;
  files.reserve(port.files.size());
  for (std::size_t index = 0; index < port.files.size(); ++index)
    files.push_back({&project.sources[index], &port.files[index], port.files[index].edits, port.ownSwitch});
  markVendored(project, files);
  markHostFiles(project, rules, files);
  markFilesReadAtRunTime(project, files);
  return files;
}

} // namespace hipshift::port
