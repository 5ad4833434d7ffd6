#include "lib/buildfile/read/make/functions.h"

#include "lib/buildfile/read/words.h"
#include "lib/support/text.h"

#include <cstdlib>
#include <functional>
#include <glob.h>
#include <map>
#include <set>

namespace hipshift::buildfile::make {
namespace {

using Strings = std::vector<std::string>;

std::string eachWord(std::string_view text, const std::function<std::string(const std::string &)> &change) {
  Strings results;
  for (const std::string &word : blankSeparated(text))
    if (std::string result = change(word); !result.empty())
      results.push_back(std::move(result));
  return join(results, " ");
}

std::string filtered(std::string_view patterns, std::string_view text, bool keepsMatches) {
  const Strings list = blankSeparated(patterns);
  return eachWord(text, [&](const std::string &word) {
    const bool matches = std::ranges::any_of(
        list, [&](const std::string &pattern) { return stemOf(pattern, word).has_value(); });
    return matches == keepsMatches || !isKnown(word) ? word : "";
  });
}

/// The words from `first` to `last`, counted from 1.
std::string wordRange(std::string_view text, std::size_t first, std::size_t last) {
  std::size_t number = 0;
  return eachWord(text, [&](const std::string &word) {
    ++number;
    return number >= first && number <= last ? word : "";
  });
}

std::size_t numberIn(const std::string &text) { return std::strtoul(text.c_str(), nullptr, 10); }

std::string existingFiles(const std::string &pattern, const fs::path &folder) {
  const std::string prefix = pattern.starts_with('/') ? "" : folder.string() + "/";
  std::string escaped = prefix;
  for (const std::string_view special : {"\\", "[", "*", "?"})
    escaped = replaceAll(escaped, special, "\\" + std::string(special));
  glob_t found{};
  Strings files;
  if (glob((escaped + pattern).c_str(), 0, nullptr, &found) == 0)
    for (std::size_t index = 0; index < found.gl_pathc; ++index)
      files.emplace_back(found.gl_pathv[index] + prefix.size());
  globfree(&found);
  return join(files, " ");
}

/// The answers of a Linux machine with CUDA to the questions that choose a Makefile's branches.
std::string shellOutput(std::string_view command, const fs::path &folder) {
  const Strings words = blankSeparated(command);
  if (words == Strings{"pwd"})
    return folder;
  if (words.size() >= 2 && words[0] == "which" && isOneOf(words[1], {"nvcc", "hipcc"}))
    return words[1] == "nvcc" ? "/usr/local/cuda/bin/nvcc" : "/opt/rocm/bin/hipcc";
  if (words.empty() || words[0] != "uname")
    return {unknownText};
  if (contains(command, "-m") || contains(command, "-p"))
    return "x86_64";
  return contains(command, "tr ") ? "linux" : "Linux";
}

std::optional<std::string> fileNameFunction(std::string_view name, std::string_view text,
                                            const fs::path &folder) {
  const auto absolute = [&](const std::string &word) {
    const fs::path path = (folder / word).lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).string();
  };
  const std::map<std::string_view, std::function<std::string(const std::string &)>> functions = {
      {"dir",
       [](const std::string &word) {
         return contains(word, "/") ? word.substr(0, word.rfind('/') + 1) : "./";
       }},
      {"notdir", [](const std::string &word) { return fs::path(word).filename().string(); }},
      {"suffix", [](const std::string &word) { return fs::path(word).extension().string(); }},
      {"basename", [](const std::string &word) { return fs::path(word).replace_extension().string(); }},
      {"abspath", absolute},
      {"realpath", absolute},
      {"wildcard",
       [&](const std::string &word) { return isKnown(word) ? existingFiles(word, folder) : word; }},
      {"strip", [](const std::string &word) { return word; }},
  };
  const auto found = functions.find(name);
  return found == functions.end() ? std::nullopt : std::optional(eachWord(text, found->second));
}

} // namespace

std::optional<std::string> stemOf(std::string_view pattern, std::string_view word) {
  const std::size_t percent = pattern.find('%');
  if (percent == std::string_view::npos)
    return pattern == word ? std::optional(std::string()) : std::nullopt;
  if (word.size() + 1 < pattern.size() || !word.starts_with(pattern.substr(0, percent)) ||
      !word.ends_with(pattern.substr(percent + 1)))
    return std::nullopt;
  return std::string(word.substr(percent, word.size() + 1 - pattern.size()));
}

std::string withStem(std::string pattern, std::string_view stem) {
  const std::size_t percent = pattern.find('%');
  return percent == std::string::npos ? pattern : pattern.replace(percent, 1, stem);
}

std::string applyFunction(std::string_view name, Strings arguments, const fs::path &folder) {
  arguments.resize(3);
  const std::string &first = arguments[0];
  const std::string &second = arguments[1];
  const std::string &third = arguments[2];
  if (name == "subst")
    return first.empty() ? third + second : replaceAll(third, first, second);
  if (name == "patsubst")
    return eachWord(third, [&](const std::string &word) {
      const std::optional<std::string> stem = stemOf(first, word);
      return stem ? withStem(second, *stem) : word;
    });
  if (name == "addprefix" || name == "addsuffix")
    return eachWord(
        second, [&](const std::string &word) { return name == "addprefix" ? first + word : word + first; });
  if (name == "filter" || name == "filter-out")
    return filtered(first, second, name == "filter");
  if (name == "findstring")
    return contains(second, first) ? first : "";
  if (name == "sort") {
    const Strings words = blankSeparated(first);
    const std::set<std::string> sorted(words.begin(), words.end());
    return join({sorted.begin(), sorted.end()}, " ");
  }
  if (name == "word")
    return wordRange(second, numberIn(first), numberIn(first));
  if (name == "wordlist")
    return wordRange(third, numberIn(first), numberIn(second));
  if (name == "words")
    return std::to_string(blankSeparated(first).size());
  if (name == "firstword" || name == "lastword") {
    const std::size_t place = name == "firstword" ? 1 : blankSeparated(first).size();
    return wordRange(first, place, place);
  }
  if (name == "shell")
    return shellOutput(first, folder);
  if (isOneOf(name, {"info", "warning", "error"}))
    return "";
  return fileNameFunction(name, first, folder).value_or(std::string{unknownText});
}

} // namespace hipshift::buildfile::make
