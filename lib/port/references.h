#pragma once

#include "lib/port/reference.h"
#include "lib/rewrite/file_rewrite.h"

namespace hipshift {

/// What became of each use of CUDA in a file. `vendorNames` are the file's as they were before the passes.
std::vector<Reference> listReferences(const FileRewrite &rewrite,
                                      const std::map<TokenIndex, VendorName> &vendorNames,
                                      const EditedText &edited);

} // namespace hipshift
