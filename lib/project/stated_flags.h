#pragma once

#include "lib/buildfile/read/compile_flags.h"

namespace hipshift::project {

/// What the Makefiles and CMake files of a tree say, without being run, of how its sources are compiled.
class BuildFileFlags {
public:
  explicit BuildFileFlags(fs::path root) : root_(std::move(root)) {}

  /// From the nearest Makefile at or above the source's folder, else from the CMakeLists.txt files there.
  /// A standard older than C++17 is left out, since the support headers need that one.
  /// `source` is an absolute path. Each build file is read once, so this is not for several threads.
  buildfile::CompileFlags of(const fs::path &source);
  /// Whether the build files name `source` as one to compile.
  bool compiles(const fs::path &source);
  /// The sources outside the tree that the Makefile at its root compiles by default, with their flags.
  std::map<fs::path, buildfile::CompileFlags> outsideSources();

private:
  /// The flags for these sources, or else for all.
  struct Compilation {
    std::vector<fs::path> sources{};
    buildfile::CompileFlags flags{};
    /// The CMake targets that it links.
    Arguments libraries{};
    bool isDefault = false;
  };
  using Compilations = std::vector<Compilation>;

  static Compilations readMakefile(const fs::path &file);
  /// Reads the folder's CMakeLists.txt and those that it adds, unless that was done.
  void readCMakeLists(const fs::path &folder);
  void addFlagsOfLibraries(const Compilation &compilation, buildfile::CompileFlags &flags) const;

  fs::path root_;
  std::map<fs::path, Compilations> makeByFolder_;
  std::map<fs::path, Compilations> cmakeByFolder_;
  /// What each CMake target passes on to those that link it.
  std::map<std::string, Compilation> interfaces_;
};

} // namespace hipshift::project
