#pragma once

#include "lib/support/files.h"

namespace hipshift::source {

enum class Language { Cuda, Hip, Cxx, C, Header };

/// The language that a file's extension stands for; nothing if it is not source code.
std::optional<Language> languageOf(const fs::path &file);

} // namespace hipshift::source
