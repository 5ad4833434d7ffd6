#include "lib/support/text.h"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>

namespace hipshift {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> splitLines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty())
    lines.pop_back();
  for (std::string_view &line : lines)
    if (line.ends_with('\r'))
      line.remove_suffix(1);
  return lines;
}

std::string join(const std::vector<std::string> &parts, std::string_view separator) {
  std::string joined;
  for (const std::string &part : parts) {
    if (&part != parts.data())
      joined += separator;
    joined += part;
  }
  return joined;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos)
    return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  for (char &letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with("ch") ? "es" : "s");
}

std::string printable(std::string_view text) {
  std::string visible;
  for (const char letter : text) {
    if (letter == '\t')
      visible += ' ';
    else if (std::iscntrl(static_cast<unsigned char>(letter)) != 0)
      visible += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    else
      visible += letter;
  }
  return visible;
}

std::string shellCommand(const std::vector<std::string> &arguments) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=/.,:@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  std::vector<std::string> words;
  for (const std::string &argument : arguments) {
    const bool plain = !argument.empty() && std::ranges::all_of(argument, isPlain);
    words.push_back(plain ? argument : "'" + replaceAll(argument, "'", "'\\''") + "'");
  }
  return join(words, " ");
}

std::string environmentVariable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

} // namespace hipshift
