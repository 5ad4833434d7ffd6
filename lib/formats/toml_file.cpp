#include "lib/formats/toml_file.h"

#include "lib/formats/unicode.h"

#include <algorithm>

namespace hipshift::formats {
namespace {

/// The index of the last character of the string that starts at `start`.
std::size_t endOfString(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::size_t quotes = text.substr(start).starts_with(triple) ? 3 : 1;
  std::size_t at = start + quotes;
  while (at < text.size() && !text.substr(at).starts_with(std::string_view(triple).substr(0, quotes)))
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  // A long string may end in quotes of its own.
  return quotes == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

/// toml++ recurses once for each part of a dotted key, and sets no limit.
void refuseLongKeys(std::string_view text, const fs::path &file) {
  constexpr int mostParts = 16;
  int parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'')
      at = endOfString(text, at);
    else if (text[at] == '#')
      at = std::min(text.find('\n', at), text.size()) - 1;
    else if (text[at] == '\n' || text[at] == '=' || text[at] == ',')
      parts = 1;
    else if (text[at] == '.' && ++parts > mostParts)
      throw badInput("{}:{}: a key has more than {} dotted parts", file.string(),
                     std::ranges::count(text.substr(0, at), '\n') + 1, mostParts);
  }
}

} // namespace

toml::table readVersionedToml(const fs::path &file, int newestFormat) {
  const std::string text = asUtf8(readFile(file));
  refuseLongKeys(text, file);
  toml::table table;
  try {
    table = toml::parse(text, file.string());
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

} // namespace hipshift::formats
