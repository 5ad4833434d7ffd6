#pragma once

#include "lib/formats/unicode.h"
#include "lib/support/error.h"
#include "lib/support/files.h"

// toml++ asserts on some malformed table headers, just before it reports them properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace hipshift {

/// Parses a TOML file whose `format` key must be a version from 1 to `newestFormat`.
inline toml::table readVersionedToml(const fs::path &file, int newestFormat) {
  toml::table table;
  try {
    table = toml::parse(asUtf8(readFile(file)), file.string());
  } catch (const toml::parse_error &error) {
    throw badInput("{}:{}: {}", file.string(), error.source().begin.line, error.description());
  }
  const int format = table["format"].value_or(0);
  if (format < 1)
    throw badInput("{}: the line `format = {}` is missing", file.string(), newestFormat);
  if (format > newestFormat)
    throw badInput("{} has format {}, from a newer hipshift; this one reads up to {}", file.string(), format,
                   newestFormat);
  return table;
}

} // namespace hipshift
