#pragma once

#include "lib/frontend/declarations.h"
#include "tools/generate-rules/library.h"

#include <map>
#include <string>

namespace hipshift::generator {

struct LibraryDeclarations {
  frontend::Declarations cuda;
  frontend::Declarations hip;
};

/// What the libraries' headers declare on each side, the support headers among them.
LibraryDeclarations declarationsOf(const std::vector<Library> &libraries);

/// The text of each file of rules/generated/, by its name, made from the installed CUDA and ROCm headers.
/// With any ROCm but the oldest, the files are those of newest-rocm/, which hold only what it changes.
std::map<std::string, std::string> generateRuleFiles();

/// For a newer CUDA than those files were made from: files such as runtime-cuda13.toml, with the names that
/// it adds.
std::map<std::string, std::string> generateNewerRuleFiles();

} // namespace hipshift::generator
