#pragma once

#include "verify/compare/data/stored_trace.h"
#include "verify/compare/text/line_rules.h"

namespace hipshift::compare {

/// A file as one run left it.
struct WrittenFile {
  StoredBytes bytes;
  const record::Record *record;
};

bool looksLikeText(StoredBytes bytes);

/// Compares line by line, with the roles that standard output has, and in little memory. `versions` are the
/// reference's runs and then the candidate's.
void compareText(const std::vector<WrittenFile> &versions, const CompareOptions &options,
                 const Tolerance &own, DataResult &result);

} // namespace hipshift::compare
