#include "lib/frontend/facts.h"

namespace hipshift::frontend {

void FileFacts::merge(const FileFacts &other) {
  parsed = parsed || other.parsed;
  activeBranches.insert(other.activeBranches.begin(), other.activeBranches.end());
  observations.insert(other.observations.begin(), other.observations.end());
  edits.insert(other.edits.begin(), other.edits.end());
  remarks.insert(other.remarks.begin(), other.remarks.end());
  for (const auto &[offset, use] : other.names) {
    NameUse &merged = names.try_emplace(offset, use).first->second;
    merged.signatures.insert(use.signatures.begin(), use.signatures.end());
    merged.vendor = merged.vendor || use.vendor;
    merged.program = merged.program || use.program;
  }
}

} // namespace hipshift::frontend
