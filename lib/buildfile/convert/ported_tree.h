#pragma once

#include "lib/buildfile/convert/build_text.h"
#include "lib/project/project.h"

namespace hipshift::buildfile {

struct PortedSources {
  struct File {
    std::string_view text;
    bool isEdited = false;
  };

  /// In the order of the project's sources.
  std::vector<File> files;
  bool needsSupportHeaders = false;
};

/// What build files need to know of a port whose sources are done. Paths are absolute, as in the original.
class PortedTree {
public:
  PortedTree(const project::Project &project, const PortedSources &sources);

  [[nodiscard]] const fs::path &root() const { return project_.root; }
  /// What the chosen build gives to make or cmake.
  [[nodiscard]] Arguments buildArguments() const {
    return project_.build ? project_.build->arguments : Arguments();
  }
  /// Whether CMake read a file in the chosen build; nothing if it did not run.
  [[nodiscard]] std::optional<bool> cmakeReads(const fs::path &file) const {
    if (!project_.build || !project_.build->cmakeFiles)
      return std::nullopt;
    return project_.build->cmakeFiles->contains(file);
  }
  [[nodiscard]] bool holds(const fs::path &path) const;
  /// Whether the port's support headers, rocThrust or hipCUB rule out older standards.
  [[nodiscard]] bool needsCxx17() const { return needsCxx17_; }

  /// Where the port has a file or an include folder that it brought in from outside the tree.
  [[nodiscard]] std::optional<fs::path> placeOfOutsideFile(const fs::path &file) const;
  [[nodiscard]] bool tookHeadersFrom(const fs::path &folder) const;

  /// Each asks of any source that `path` may be, where an `unknownText` in it stands for anything.
  [[nodiscard]] bool isEdited(const fs::path &path) const;
  [[nodiscard]] bool includesHip(const fs::path &path) const;
  /// It calls the runtime in a statement of its own.
  [[nodiscard]] bool discardsStatuses(const fs::path &path) const;
  [[nodiscard]] bool holdsKernels(const fs::path &path) const;

private:
  [[nodiscard]] std::vector<std::size_t> unitsAt(const fs::path &path) const;

  const project::Project &project_;
  const PortedSources &sources_;
  std::vector<const project::SourceFile *> outside_;
  std::vector<bool> discardsStatuses_;
  bool needsCxx17_ = false;
};

/// The build files that are being ported, by their absolute paths in the port as if it stood in the
/// original's place.
using BuildTexts = std::map<fs::path, BuildText>;

} // namespace hipshift::buildfile
