#include "lib/cache/cached_compiler.h"

#include "lib/cache/cached_result.h"
#include "lib/support/text.h"

#include <array>

namespace hipshift::cache {
namespace {

/// Such an option reads or writes a file that the compiler does not list.
bool usesOtherFiles(const std::string &option) {
  return std::ranges::any_of(std::array{"@", "-save-temps", "--save-temps", "-gsplit-dwarf", "--coverage",
                                        "-fprofile", "-ftest-coverage", "-MJ", "-Wp,", "-H", "-include-pch",
                                        "-keep", "--keep", "-optf", "--options-file", "-ftime-trace",
                                        "-fmodule"},
                             [&](const char *start) { return option.starts_with(start); });
}

/// Takes the lines of -H out of `messages`. They name the headers of the GPU's side too, which -MD does not.
Arguments takeHeaders(std::string &messages) {
  Arguments headers;
  std::string rest;
  bool listsGuards = false;
  for (const std::string_view line : splitLines(messages)) {
    const std::size_t dots = line.find_first_not_of('.');
    listsGuards = line.starts_with("Multiple include guards may be useful") ||
                  (listsGuards && std::ranges::count(headers, line) > 0);
    if (dots != 0 && dots != std::string_view::npos && line[dots] == ' ')
      headers.emplace_back(line.substr(dots + 1));
    else if (!listsGuards)
      rest.append(line) += '\n';
  }
  messages = std::move(rest);
  return headers;
}

Arguments keyOf(const Command &command, const std::string &treeListing) {
  const fs::path compiler = command.arguments.front();
  Arguments key =
      Arguments{"compiler", stampOf(compiler), treeListing, fs::current_path()} + command.arguments;
  for (const char *name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS", "ROCM_PATH",
        "HIP_DEVICE_LIB_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"})
    key.push_back(command.environment.contains(name) ? command.environment.at(name)
                                                     : environmentVariable(name));
  return key;
}

} // namespace

std::optional<std::string> valueAfter(const Arguments &arguments, std::string_view option) {
  const auto found = std::ranges::find(arguments, option);
  return arguments.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
}

Arguments prerequisitesIn(std::string_view rule) {
  const std::string joined = replaceAll(replaceAll(rule, "\\\n", " "), "$$", "$");
  const std::string_view line = split(joined, '\n').front();
  Arguments files(1);
  for (std::size_t at = std::min(line.find(": "), line.size()) + 1; at < line.size(); ++at)
    if (line[at] == ' ')
      files.emplace_back();
    else
      files.back() += line[isOneOf(line.substr(at, 2), {"\\ ", "\\#"}) ? ++at : at];
  std::erase(files, "");
  return files;
}

ProcessResult compileOnce(Command command, const std::string &treeListing) {
  Arguments &arguments = command.arguments;
  const fs::path output = valueAfter(arguments, "-o").value_or("");
  const fs::path ownRule = valueAfter(arguments, "-MF").value_or("");
  const bool writesRule =
      std::ranges::any_of(arguments, [](const auto &word) { return word.starts_with("-M"); });
  if (output.empty() || output == "/dev/null" || writesRule == ownRule.empty() ||
      std::ranges::any_of(arguments, usesOtherFiles))
    return runProcess(command);

  const CachedResult cached(keyOf(command, treeListing));
  if (const std::optional<std::string> found = cached.find()) {
    const std::size_t end = found->find('\0');
    writeFile(output, std::string_view(*found).substr(end + 1));
    if (writesRule)
      writeFile(ownRule, "");
    return {.out = {}, .err = found->substr(0, end)};
  }

  const TemporaryFolder scratch;
  const fs::path rule = writesRule ? ownRule : scratch.path() / "rule";
  if (!writesRule)
    arguments = arguments + Arguments{"-MD", "-MF", rule};
  if (fs::path(arguments.front()).filename() != "nvcc")
    arguments.emplace_back("-H");
  ProcessResult result = runProcess(command);
  const Arguments headers = takeHeaders(result.err);
  if (!result.succeeded() || !fs::exists(rule) || !fs::exists(output) || contains(result.err, {"\0", 1}))
    return result;
  if (const Arguments listed = prerequisitesIn(readFile(rule)); !listed.empty()) {
    std::set<std::string> filesRead(headers.begin(), headers.end());
    filesRead.insert(listed.begin(), listed.end());
    // A name that leads nowhere has been misread, or was a temporary file.
    if (std::error_code gone;
        std::ranges::all_of(filesRead, [&](const auto &file) { return fs::exists(file, gone); }))
      cached.store(result.err + '\0' + readFile(output), filesRead);
  }
  return result;
}

} // namespace hipshift::cache
