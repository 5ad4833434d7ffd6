#pragma once

#include "lib/port/reference.h"
#include "lib/rewrite/file_rewrite.h"

namespace hipshift::port {

/// What became of each use of CUDA in a file. `vendorNames` are the file's as they were before the passes.
std::vector<Reference> listReferences(const rewrite::FileRewrite &rewrite,
                                      const std::map<source::TokenIndex, rewrite::VendorName> &vendorNames,
                                      const source::EditedText &edited);

} // namespace hipshift::port
