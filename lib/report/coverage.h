#pragma once

#include "lib/port/output/writer.h"
#include "lib/port/port.h"

// A port as the reports see it. docs/reports.md says what is counted.
namespace hipshift::report {

/// Uses of CUDA, by what became of them.
struct Tally {
  std::size_t converted = 0;
  std::size_t sameInHip = 0;
  std::size_t left = 0;
  /// In a file that did not parse or was skipped, and not known to be left.
  std::size_t unchecked = 0;

  Tally &operator+=(const Tally &other);
  [[nodiscard]] std::size_t covered() const { return converted + sameInHip; }
  [[nodiscard]] std::size_t total() const { return covered() + left + unchecked; }
  /// Rounded down to a tenth, so that only full coverage shows as 100. That of no uses is full.
  [[nodiscard]] double percent() const;
};

enum class FileKind { Source, Build, Skipped };
enum class Check { NotTried, Passed, Failed };

/// Points into the project and the port.
struct FileCoverage {
  FileKind kind = FileKind::Source;
  /// Both empty for a skipped file.
  std::string_view original{};
  std::vector<source::Edit> edits{};
  const std::vector<port::Reference> *references = nullptr;
  Tally tally{};
  Check parsed = Check::NotTried;
  Check compiled = Check::NotTried;
  bool isSetAside = false;
};

/// The uses of one name, header or construct.
struct NameCoverage {
  Tally tally;
  std::set<std::string_view> replacements;
};

/// A finding at its place in the sources.
struct PlacedFinding {
  const rules::Finding *finding = nullptr;
  /// Relative to the project's root; absolute for a file that is no part of the project.
  std::string path;
  /// The column counts UTF-16 code units.
  source::Position position;
};

/// Keeps pointers into the project and the port.
struct Coverage {
  /// With `written`, findings about the files there are placed at their sources.
  Coverage(const project::Project &project, const port::Port &port,
           const port::Destination *written = nullptr);
  Coverage(const Coverage &) = delete;
  Coverage &operator=(const Coverage &) = delete;

  const project::Project &project;
  const port::Port &port;
  Tally total;
  /// The uses in files that are set aside, which count nowhere else.
  Tally setAside;
  /// The units that use CUDA, and those of them that did not parse.
  std::size_t cudaUnits = 0;
  std::size_t unparsedUnits = 0;
  /// By path below the root.
  std::map<std::string, FileCoverage> files;
  std::map<std::string_view, Tally> libraries;
  std::vector<PlacedFinding> findings;

  /// The total's, but no more than the share of CUDA's units that parsed: the others may use CUDA through
  /// macros, and so show few uses.
  [[nodiscard]] double percent() const;
  /// Each folder that holds sources, with all that is below it. The root is ".".
  [[nodiscard]] std::map<std::string, Tally> folders() const;
  /// By library and name.
  [[nodiscard]] std::map<std::pair<std::string_view, std::string_view>, NameCoverage> names() const;

private:
  void addSource(const project::SourceFile &source, const port::PortedFile &ported);
  void addBuildFiles();

  /// The text of the build files that have findings and no edits.
  std::map<std::string, std::string> unchangedTexts_;
};

} // namespace hipshift::report
