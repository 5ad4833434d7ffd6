#pragma once

#include "lib/buildfile/read/compile_flags.h"
#include "lib/project/asked_build.h"
#include "lib/rules/rules.h"
#include "lib/source/edits.h"
#include "lib/source/language.h"
#include "lib/source/tokens.h"
#include "lib/support/process.h"

#include <memory>
#include <set>

namespace hipshift::project {

/// Larger sources are refused: no hand-written file comes near, and parsing one would take minutes.
inline constexpr std::uintmax_t largestSourceBytes = std::uintmax_t{16} << 20;

/// Clang's parser recurses, and so do the passes that match brackets.
inline constexpr std::size_t deepestNesting = 256;

/// The compute capability where nothing asks for another.
inline constexpr int defaultLevel = 70;

/// An #if on __CUDA_ARCH__, or an `if` on the device's compute capability.
struct LevelTest {
  std::size_t source = 0;
  source::TokenIndex token = 0;
  /// By level, the branch that it takes. Empty for an `if`.
  std::map<int, int> ways{};
  /// The levels at which it leaves out what a higher one has, with nothing in its place.
  std::set<int> dropsAt{};
  /// That is statements, and not only declarations; and it is all that a function or the program does.
  bool isWork = false;
  bool isWholeWork = false;
};

struct Include {
  /// The token of the header's name.
  source::TokenIndex token = 0;
  /// Without its quotes or brackets.
  std::string_view spelling;
  /// The project's own file that it names, if any.
  std::optional<std::size_t> source;
  /// Whether the spelling stops leading to `source` in the port, which has brought that file in from outside.
  bool needsNewPath = false;
  /// The folder of the tree through which it leads to `source`, if no given folder does.
  fs::path inferredFolder{};
  /// It names a file of the tree that the user has excluded.
  fs::path excludedFile{};
};

struct SourceFile {
  fs::path path;
  /// Where the file stands below the root of a port.
  fs::path relative;
  source::Language language = source::Language::Header;
  std::unique_ptr<const source::TokenizedText> tokens;
  /// Where --keep-cuda has written for AMD. `tokens` has blanks there.
  std::vector<source::Edit> amdSides;
  std::vector<Include> includes;
  /// The build compiles it by itself. Where that is not known: it is a source that no other file includes.
  bool isUnit = false;
  /// With the headers that it includes, it is written against HIP and includes no header of CUDA's.
  bool isWrittenInHip = false;
  /// It launches or defines kernels itself, whatever the compiler.
  bool holdsKernelCode = false;
  /// Its own text has CUDA in it, apart from tests of macros.
  bool showsCuda = false;
  /// From the build, the compilation database or the build files: the flags less -I, and the -I folders. A
  /// header has those of the first unit that includes it.
  Arguments flags;
  std::vector<fs::path> includeFolders;
};

struct SkippedFile {
  fs::path relative;
  std::string reason;
};

struct ScanOptions {
  /// A compile_commands.json, or its folder.
  fs::path database{};
  /// What a database would say, by each unit's canonical path, where there is none.
  std::map<fs::path, buildfile::CompileFlags> knownFlags{};
  /// If it is given, its units are the only ones.
  std::shared_ptr<const AskedBuild> build{};
  /// Patterns for the files to port, and for those to copy unchanged.
  std::vector<std::string> included{};
  std::vector<std::string> excluded{};
  bool keepsCuda = false;
};

/// A file or tree of sources, with the headers outside it that they include.
struct Project {
  fs::path root;
  bool isSingleFile = false;
  /// It is a port that keeps CUDA's names already; and its port is to be one.
  bool isKept = false;
  bool keepsCuda = false;
  std::vector<SourceFile> sources;
  /// Indices into `sources`, by canonical path.
  std::map<fs::path, std::size_t> sourceByPath;
  /// Files that look like sources and cannot be treated as such. They are in `otherFiles` too.
  std::vector<SkippedFile> skipped;
  /// Everything else in the tree, links and empty folders too, relative to the root.
  std::vector<fs::path> otherFiles;
  /// What an earlier build left in the tree, which a port goes without.
  std::vector<fs::path> buildProducts;
  /// The -I folders that were given.
  std::vector<fs::path> includeFolders;
  /// The compiler flags that were given, less -I.
  Arguments flags;
  /// The files of `otherFiles` that the user's patterns keep from being ported.
  std::set<fs::path> excluded;
  /// Null unless the build was asked.
  std::shared_ptr<const AskedBuild> build;
  /// Some source includes OpenMP's header, and so cannot build without it.
  bool usesOpenMp = false;
  /// Some source includes a header of PyTorch's.
  bool usesPyTorch = false;
  /// The files of `otherFiles` that use PyTorch's means of building extensions.
  std::vector<fs::path> extensionScripts;
  /// The compute capabilities that the build compiles for.
  std::set<int> askedLevels;
  std::vector<LevelTest> levelTests;
  /// The one that a port declares, if the code for it can be ported.
  int level = defaultLevel;

  /// `compilerFlags` may hold -I, -D, -std and whatever else Clang takes.
  static Project scan(const fs::path &fileOrFolder, const Arguments &compilerFlags,
                      const rules::RuleSet &rules, const ScanOptions &options = {});

  [[nodiscard]] std::optional<std::size_t> sourceAt(const fs::path &canonicalPath) const;
  [[nodiscard]] std::vector<std::size_t> units() const;
  /// A source and every file of the project that it includes, in any branch.
  [[nodiscard]] std::vector<std::size_t> reachableFrom(std::size_t source) const;
  /// A file's search path, as pairs of option and folder. With `tree`, that of a port written there.
  [[nodiscard]] Arguments includeFlags(std::size_t source, const fs::path &tree = {}) const;
  /// SHA-256 over the sources' names and bytes.
  [[nodiscard]] std::string sourcesHash() const;
};

} // namespace hipshift::project
