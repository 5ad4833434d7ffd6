#include "lib/port/output/writer.h"

#include "lib/port/output/manifest.h"
#include "lib/port/output/outputs.h"
#include "lib/support/error.h"
#include "lib/support/partial_file.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>
#include <ranges>
#include <set>

#include <unistd.h>

namespace hipshift::port {
namespace {

using rules::Finding;

constexpr std::size_t mostConflictsListed = 20;

bool haveSameBytes(const fs::path &first, const fs::path &second) {
  using Bytes = std::istreambuf_iterator<char>;
  if (!fs::is_regular_file(fs::symlink_status(second)) || fs::file_size(first) != fs::file_size(second))
    return false;
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  return std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

/// The copy keeps its time, so that make does not take an old object file for newer than a ported source.
void copyFile(const fs::path &original, const fs::path &path) {
  PartialFile partial(path);
  if (std::error_code failure;
      !fs::copy_file(original, partial.path(), fs::copy_options::overwrite_existing, failure))
    throw badInput("cannot write {}: {}", path.string(), failure.message());
  fs::last_write_time(partial.path(), fs::last_write_time(original));
  partial.finish();
}

std::optional<fs::perms> modeOf(const Output &output) {
  if (output.original.empty() || output.kind == Output::Kind::Link)
    return std::nullopt;
  const fs::perms mode = fs::status(output.original).permissions();
  return output.kind == Output::Kind::Folder ? mode | fs::perms::owner_all : mode;
}

/// Brings a folder from what it holds to a set of outputs. The constructor only looks.
class TreeUpdate {
public:
  TreeUpdate(const project::Project &project, const fs::path &root, const Outputs &outputs, bool overwrite)
      : project_(project), root_(root), outputs_(outputs), overwrite_(overwrite),
        earlier_(Manifest::read(root)) {
    // Several single files can be ported into one folder.
    if (project.isSingleFile)
      next_ = earlier_;
    else
      planLeftovers();
    for (const auto &[relative, output] : outputs)
      plan(relative, output);
    refuseConflicts();
  }

  std::vector<Finding> apply() {
    // Both generations are listed while writing, so that a run that is interrupted can be repeated.
    for (const fs::path &relative : toWrite_)
      earlier_.fingerprints[relative].insert(*next_.fingerprints.at(relative).begin());
    earlier_.write(root_);
    std::error_code notEmpty;
    for (const fs::path &relative : toRemove_ | std::views::reverse)
      fs::remove(root_ / relative, notEmpty);
    for (const fs::path &relative : toWrite_)
      writeEntry(root_ / relative, outputs_.at(relative));
    for (const auto &[relative, mode] : newModes_)
      fs::permissions(root_ / relative, mode);
    next_.write(root_);
    return std::move(findings_);
  }

private:
  void report(std::string_view id, const fs::path &file, std::string message) {
    findings_.push_back(Finding::of(id, file, {}, std::move(message)));
  }

  void planLeftovers() {
    // The port of another project is not this one's to remove.
    const bool isSameProject = std::ranges::any_of(outputs_, [this](const auto &entry) {
      return entry.second.kind == Output::Kind::Text && source::languageOf(entry.second.original) &&
             earlier_.fingerprints.contains(entry.first);
    });
    for (const auto &[relative, fingerprints] : earlier_.fingerprints) {
      const fs::path path = root_ / relative;
      if (outputs_.contains(relative) || !fs::exists(fs::symlink_status(path)) ||
          fs::canonical(path.parent_path()) != path.parent_path() || isSource(path))
        continue;
      const bool isFolder = fs::is_directory(fs::symlink_status(path));
      if (isSameProject && earlier_.describes(root_, relative)) {
        toRemove_.insert(relative);
        if (!isFolder)
          report("output-removed", path, "removed, since the port no longer has this file");
      } else if (!isFolder) {
        next_.fingerprints[relative] = fingerprints;
        report("output-left-over", path,
               isSameProject ? "kept for its hand edits, though the port no longer has this file"
                             : "kept: it is from an earlier port of other sources");
      }
    }
  }

  void plan(const fs::path &relative, const Output &output) {
    if (output.kind == Output::Kind::Copy && ::access(output.original.c_str(), R_OK) != 0) {
      report("not-copied", output.original, fmt::format("cannot read it: {}", std::strerror(errno)));
      if (earlier_.fingerprints.contains(relative))
        next_.fingerprints[relative] = earlier_.fingerprints.at(relative);
      return;
    }
    if (output.kind == Output::Kind::Link)
      checkLink(relative, output);
    const fs::path path = root_ / relative;
    const std::string wanted = fingerprintOf(output);
    const auto recorded = earlier_.fingerprints.find(relative);
    const bool isAsBefore = recorded != earlier_.fingerprints.end() && recorded->second == std::set{wanted};
    next_.fingerprints[relative] = {wanted};

    // What seems to be below a folder that is yet to be made lies behind a link, which is never followed.
    const bool exists = !toWrite_.contains(relative.parent_path()) && fs::exists(fs::symlink_status(path));
    // A large copy's size and time vouch only for a file that an earlier port wrote with them.
    const bool isCopy = output.kind == Output::Kind::Copy;
    if (exists && (((!isCopy || isAsBefore) && hasFingerprint(path, wanted)) ||
                   (isCopy && haveSameBytes(output.original, path)))) {
      if (const auto mode = modeOf(output);
          mode && *mode != fs::status(path).permissions() && !isSource(path))
        newModes_[relative] = *mode;
      return;
    }
    if (isSource(path))
      throw badInput("the port would replace the source {}; choose another output folder", path.string());
    if (exists && !overwrite_ && !earlier_.describes(root_, relative)) {
      if (isAsBefore && output.kind != Output::Kind::Folder) {
        report("hand-edit-kept", path, "changed by hand, and kept, since its source has not changed");
        return;
      }
      conflicts_.push_back(printable(path.string()));
    } else if (exists && holdsOtherFiles(relative)) {
      throw badInput("{} is a folder with files that the port did not write; move it away", path.string());
    }
    toWrite_.insert(relative);
  }

  /// The root has no links in it, and neither has any path that is written below it.
  [[nodiscard]] bool isSource(const fs::path &path) const {
    return project_.sourceAt(path) ||
           (!project_.isSingleFile && path.native().starts_with((project_.root / "").native()));
  }

  [[nodiscard]] bool holdsOtherFiles(const fs::path &relative) const {
    return fs::is_directory(fs::symlink_status(root_ / relative)) &&
           std::ranges::any_of(fs::recursive_directory_iterator(root_ / relative), [this](const auto &entry) {
             return !toRemove_.contains(entry.path().lexically_relative(root_));
           });
  }

  void refuseConflicts() {
    if (conflicts_.empty())
      return;
    const std::size_t count = conflicts_.size();
    if (count > mostConflictsListed) {
      conflicts_.resize(mostConflictsListed);
      conflicts_.push_back(fmt::format("and {} more", count - mostConflictsListed));
    }
    throw badInput("nothing was written: the port would replace what was made or changed by hand. Move it "
                   "away, or pass --force to replace it:\n  {}",
                   join(conflicts_, "\n  "));
  }

  void checkLink(const fs::path &relative, const Output &output) {
    const fs::path target = linkInPort(project_, output.original);
    const fs::path inPort = (relative.parent_path() / target).lexically_normal();
    std::error_code unreachable;
    if (target.is_relative() && *inPort.begin() == ".." && fs::exists(output.original, unreachable) &&
        !fs::equivalent(output.original, root_ / inPort, unreachable))
      report("link-leaves-tree", output.original,
             fmt::format("copied as it is, but from the port '{}' leads elsewhere", target.string()));
  }

  [[nodiscard]] std::string fingerprintOf(const Output &output) const {
    if (output.kind == Output::Kind::Text)
      return fingerprintOfText(*output.text);
    if (output.kind == Output::Kind::Copy)
      return fingerprintOfCopy(output.original);
    return output.kind == Output::Kind::Link ? fingerprintOfLink(linkInPort(project_, output.original))
                                             : std::string(fingerprintOfFolder);
  }

  void writeEntry(const fs::path &path, const Output &output) const {
    const bool isFile = output.kind == Output::Kind::Text || output.kind == Output::Kind::Copy;
    if (const fs::file_status present = fs::symlink_status(path);
        fs::exists(present) && !(isFile && fs::is_regular_file(present)))
      fs::remove(path);
    switch (output.kind) {
    case Output::Kind::Text:
      writeFile(path, *output.text, modeOf(output));
      break;
    case Output::Kind::Copy:
      copyFile(output.original, path);
      break;
    case Output::Kind::Link:
      fs::create_symlink(linkInPort(project_, output.original), path);
      break;
    case Output::Kind::Folder:
      fs::create_directory(path);
      if (const std::optional<fs::perms> mode = modeOf(output))
        fs::permissions(path, *mode);
      break;
    }
  }

  const project::Project &project_;
  const fs::path &root_;
  const Outputs &outputs_;
  bool overwrite_;
  Manifest earlier_;
  Manifest next_;
  std::set<fs::path> toRemove_;
  std::set<fs::path> toWrite_;
  std::map<fs::path, fs::perms> newModes_;
  std::vector<std::string> conflicts_;
  std::vector<Finding> findings_;
};

} // namespace

Destination::Destination(const project::Project &project, const fs::path &output) : project_(project) {
  const fs::path target = fs::weakly_canonical(fs::absolute(output));
  const bool namesFile = project.isSingleFile && !fs::is_directory(target) && source::languageOf(output);
  root_ = namesFile || !target.has_filename() ? target.parent_path() : target;
  fileName_ = namesFile ? target.filename() : fs::path();
  if (!project.isSingleFile && isWithin(root_, project.root))
    throw badInput("the output {} is inside the source {}; choose a folder outside it, or --in-place",
                   output.string(), project.root.string());
  if (fs::exists(root_) && !fs::is_directory(root_))
    throw badInput("the output {} exists and is not a folder", output.string());
  requireWritableFile(root_ / Manifest::fileName);
}

fs::path Destination::pathOf(std::size_t source) const {
  return root_ / (source == 0 && !fileName_.empty() ? fileName_ : project_.sources[source].relative);
}

std::vector<Finding> Destination::write(const Port &port, bool overwrite) const {
  Outputs outputs = allOutputs(project_, port);
  if (!fileName_.empty()) {
    auto renamed = outputs.extract(project_.sources.front().relative);
    renamed.key() = fileName_;
    if (!outputs.insert(std::move(renamed)).inserted)
      throw badInput("{} is the name of another file of the port; choose another", fileName_.string());
  }
  return TreeUpdate(project_, root_, outputs, overwrite).apply();
}

} // namespace hipshift::port
