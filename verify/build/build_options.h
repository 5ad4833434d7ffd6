#pragma once

#include "lib/support/process.h"
#include "verify/run/folder/folder_plan.h"

namespace hipshift::build {

enum class BuildKind {
  /// The commands if there are any, else a PyTorch extension's setup.py, else the project's CMakeLists.txt,
  /// else its Makefile, else its other Python scripts that build, else `Plain`.
  Automatic,
  /// All of the project's units as one program.
  Plain,
  CMake,
  Make,
  /// setup.py, or the scripts that call PyTorch's `load`.
  Python,
};

/// How a project becomes a program.
struct BuildOptions {
  BuildKind kind = BuildKind::Automatic;
  /// Which of the executables that the build makes is the program: a file name or the end of a path. Needed
  /// only where there are several.
  std::string program{};
  /// A command that stands for the program, such as a Python test that imports what the build makes.
  Arguments command{};
  /// Shell commands that build the project. They run one after another in a copy of its folder, with the
  /// target's compiler on PATH as `nvcc` or `hipcc`.
  std::vector<std::string> commands{};
  /// Added to the command line of `make`, of the `cmake` that configures, or of setup.py. There, NAME=VALUE
  /// is a variable of the environment, and a .py file is the script to run.
  Arguments arguments{};
  /// For the copies that the program is built in and runs in.
  run::LinkRules links{};
  /// If not, no product is fused with a sum, whatever the build's own flags say.
  bool mayFuse = true;

  /// What the compilers must find in their environment.
  [[nodiscard]] std::map<std::string, std::string> compilerEnvironment() const;
  /// Chooses the AMD side of a tree that builds for both vendors. `kind` must have been chosen.
  void turnOnHip();
};

/// "auto", "plain", "cmake", "make" or "python". Throws on any other name.
BuildKind parseBuildKind(std::string_view name);

} // namespace hipshift::build
