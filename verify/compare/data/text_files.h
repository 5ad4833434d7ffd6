#pragma once

#include "verify/compare/data/traces.h"

namespace hipshift::compare {

/// A file as the runs left it.
struct FileVersions {
  const TracedSide &referenceSide;
  const TracedSide &candidateSide;
  /// At least one.
  std::vector<StoredBytes> reference;
  StoredBytes candidate;
  std::optional<StoredBytes> otherClocks{};
  std::optional<StoredBytes> otherDevice{};
};

bool looksLikeText(StoredBytes bytes);

/// Compares line by line, with the roles that standard output has, and in little memory.
void compareText(const FileVersions &versions, const CompareOptions &options, const Tolerance &own,
                 DataResult &result);

} // namespace hipshift::compare
