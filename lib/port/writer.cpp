#include "lib/port/writer.h"

#include "base/error.h"
#include "base/text.h"
#include "lib/project/digest.h"

#include <set>

namespace hipshift {
namespace {

/// Lists the digest of each file as it was written, so that a later port can tell its own files from edits.
constexpr std::string_view manifestName = ".hipshift-port";
constexpr std::string_view manifestHeading = "hipshift port manifest, format 1";

struct Output {
  /// The text to write, or nothing for a plain copy of `original`.
  const std::string *text = nullptr;
  fs::path original;

  [[nodiscard]] bool isLink() const { return text == nullptr && fs::is_symlink(original); }
  [[nodiscard]] bool isFolder() const { return text == nullptr && !isLink() && fs::is_directory(original); }
};

std::string fingerprintOf(const fs::path &path) {
  if (fs::is_symlink(path))
    return digest("link to " + fs::read_symlink(path).string());
  return fs::is_directory(path) ? digest("folder") : digest(readFile(path));
}

std::string manifestLine(const std::string &fingerprint, const fs::path &relative) {
  return fingerprint + " " + printable(relative.string());
}

std::set<std::string> readManifest(const fs::path &root) {
  if (!fs::exists(root / manifestName))
    return {};
  const std::string manifest = readFile(root / manifestName);
  const std::vector<std::string_view> lines = splitLines(manifest);
  return lines.empty() ? std::set<std::string>() : std::set<std::string>(lines.begin() + 1, lines.end());
}

void writeManifest(const fs::path &root, const std::set<std::string> &lines) {
  writeFile(root / manifestName,
            std::string(manifestHeading) + "\n" + join({lines.begin(), lines.end()}, "\n") + "\n");
}

void writeOutput(const fs::path &path, const Output &output) {
  if (output.isFolder()) {
    fs::create_directories(path);
  } else if (output.isLink()) {
    fs::create_directories(path.parent_path());
    fs::remove(path);
    fs::copy_symlink(output.original, path);
  } else {
    const std::optional<fs::perms> permissions =
        output.original.empty() ? std::nullopt : std::optional(fs::status(output.original).permissions());
    writeFile(path, output.text != nullptr ? *output.text : readFile(output.original), permissions);
  }
}

} // namespace

Destination::Destination(const Project &project, const fs::path &output) : project_(project) {
  const fs::path target = fs::weakly_canonical(fs::absolute(output));
  const bool namesFile = project.isSingleFile && !fs::is_directory(target) && languageOf(output);
  root_ = namesFile ? target.parent_path() : target;
  fileName_ = namesFile ? target.filename() : fs::path();
  if (!project.isSingleFile && isWithin(root_, project.root))
    throw badInput("the output {} is inside the source {}; choose a folder outside it", output.string(),
                   project.root.string());
  if (fs::exists(root_) && !fs::is_directory(root_))
    throw badInput("the output {} exists and is not a folder", output.string());
  requireWritableFile(root_ / manifestName);
}

fs::path Destination::pathOf(std::size_t source) const {
  return root_ / (source == 0 && !fileName_.empty() ? fileName_ : project_.sources[source].relative);
}

void Destination::write(const Port &port, bool overwrite) const {
  std::map<fs::path, Output> outputs;
  for (const fs::path &relative : project_.otherFiles)
    if (relative != manifestName)
      outputs[root_ / relative] = {.original = project_.root / relative};
  for (std::size_t source = 0; source < project_.sources.size(); ++source)
    outputs[pathOf(source)] = {.text = &port.files[source].text, .original = project_.sources[source].path};
  for (const auto &[relative, text] : port.buildFiles)
    outputs[root_ / relative].text = &text;
  for (const auto &[relative, text] : port.supportHeaders)
    outputs[root_ / relative] = {.text = &text, .original = {}};

  std::set<std::string> earlier = readManifest(root_);
  std::set<std::string> current;
  std::vector<fs::path> changed;
  for (const auto &[path, output] : outputs) {
    const fs::path relative = path.lexically_relative(root_);
    const std::string fingerprint =
        output.text != nullptr ? digest(*output.text) : fingerprintOf(output.original);
    current.insert(manifestLine(fingerprint, relative));
    const bool exists = fs::exists(fs::symlink_status(path));
    const std::string present = exists ? fingerprintOf(path) : "";
    if (present == fingerprint)
      continue;
    const fs::path resolved = fs::weakly_canonical(path.parent_path()) / path.filename();
    if (project_.sourceAt(resolved) ||
        (!project_.isSingleFile && isWithin(resolved.parent_path(), project_.root)))
      throw badInput("the port would replace the source {}; choose another output folder", resolved.string());
    if (exists && !overwrite && !earlier.contains(manifestLine(present, relative)))
      throw badInput("{} exists and is not as hipshift left it; move it away, or pass --force to replace it",
                     path.string());
    changed.push_back(path);
  }

  // Both generations are listed while writing, so that a run that is interrupted can be repeated.
  earlier.insert(current.begin(), current.end());
  writeManifest(root_, earlier);
  for (const fs::path &path : changed)
    writeOutput(path, outputs.at(path));
  if (!project_.isSingleFile)
    writeManifest(root_, current);
}

} // namespace hipshift
