#include "lib/source/language.h"

#include "lib/support/text.h"

namespace hipshift::source {

std::optional<Language> languageOf(const fs::path &file) {
  const std::string extension = file.extension().string();
  if (extension == ".cu")
    return Language::Cuda;
  if (extension == ".hip")
    return Language::Hip;
  if (extension == ".c")
    return Language::C;
  if (isOneOf(extension, {".cpp", ".cc", ".cxx", ".c++", ".C"}))
    return Language::Cxx;
  if (isOneOf(extension,
              {".h", ".hh", ".hpp", ".hxx", ".cuh", ".hu", ".inl", ".inc", ".ipp", ".tpp", ".tcc"}))
    return Language::Header;
  // config.h.in, or solver.cpp.cuda: the build makes a source of it.
  if (isOneOf(toLower(extension), {".in", ".cuda", ".tmpl", ".template"}) && languageOf(file.stem()))
    return Language::Header;
  return std::nullopt;
}

} // namespace hipshift::source
