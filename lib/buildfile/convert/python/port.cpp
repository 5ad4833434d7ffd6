#include "lib/buildfile/convert/python/port.h"

#include "lib/rules/build_rules.h"
#include "lib/rules/rules.h"
#include "lib/source/tokens.h"
#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <regex>

namespace hipshift::buildfile::python {
namespace {

using rules::NvccOption;

/// Each import has a private name: in a function, a plain one would hide the script's own.
std::string callOfSupportFile(const fs::path &script, std::string_view function, std::string_view indent) {
  return fmt::format("{0}from pathlib import Path as _Path\n"
                     "{0}from runpy import run_path as _run_path\n"
                     "{0}_run_path(str(_Path(__file__).resolve().parent / \"{1}\"))[\"{2}\"](__file__)\n",
                     indent, ("/" / supportFile).lexically_relative("/" / script.parent_path()).string(),
                     function);
}

/// The starts of a script's import statements, each with its indentation.
std::vector<std::pair<std::string_view, std::string_view>> importsOf(const std::string &text) {
  std::vector<std::pair<std::string_view, std::string_view>> imports;
  bool isInString = false;
  for (std::string_view line : splitLines(text)) {
    line.remove_prefix(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    if (const std::string_view words = trim(line);
        !isInString && (words.starts_with("import ") || words.starts_with("from ")) &&
        !contains(words, "__future__"))
      imports.emplace_back(line, line.substr(0, words.data() - line.data()));
    for (const std::string_view quotes : {R"(""")", "'''"})
      for (std::size_t at = line.find(quotes); at != std::string_view::npos;
           at = line.find(quotes, at + quotes.size()))
        isInString = !isInString;
  }
  return imports;
}

source::Offset offsetIn(const BuildText &script, std::string_view part) {
  return static_cast<source::Offset>(part.data() - script.text().data());
}

void reportLimits(BuildText &script) {
  for (const std::string_view line : splitLines(script.text())) {
    if (trim(line).starts_with('#'))
      continue;
    if (contains(line, "load_inline("))
      script.report("build-not-converted", offsetIn(script, line),
                    "the sources that load_inline takes are not ported",
                    "Move the CUDA code into a .cu file, and call load.");
    else if (contains(line, "dlink=True") || contains(line, "dlink_libraries"))
      script.report("build-not-converted", offsetIn(script, line), "PyTorch has no device link for ROCm",
                    "Define each device function in the unit that calls it, or in a header.");
  }
}

void portPyTorchScript(BuildText &script) {
  for (const auto &[line, indent] : importsOf(script.text()))
    if (contains(line, "cpp_extension"))
      script.insert(
          offsetIn(script, line),
          fmt::format("{0}from torch.version import hip as _hip\n"
                      "{0}if _hip:  # On AMD, hipshift translates nvcc's options.\n{1}",
                      indent,
                      callOfSupportFile(script.placeInPort(), "for_pytorch", std::string(indent) + "    ")));
}

void portPlainScript(BuildText &script, bool keepsCuda) {
  const auto imports = importsOf(script.text());
  const auto first = std::ranges::find_if(imports, [](const auto &entry) { return entry.second.empty(); });
  if (first == imports.end())
    return;
  script.insert(offsetIn(script, first->first),
                (keepsCuda
                     ? "from os import getenv as _getenv\n"
                       "if _getenv(\"USE_HIP\") == \"1\":  # For AMD, hipshift puts hipcc in nvcc's place.\n"
                     : "# hipshift puts hipcc in nvcc's place.\n") +
                    callOfSupportFile(script.placeInPort(), "for_nvcc", keepsCuda ? "    " : ""));
}

bool namesWord(const BuildTexts &scripts, const std::string &word) {
  const std::regex whole(R"((^|[^\w-]|-l))" + replaceAll(word, "+", R"(\+)") + R"((?![\w-]))");
  return std::ranges::any_of(scripts, [&](const auto &script) {
    return std::ranges::any_of(splitLines(script.second.text()), [&](std::string_view line) {
      return contains(line, word) && std::regex_search(line.begin(), line.end(), whole);
    });
  });
}

/// Nothing for an option that stays, which hipcc then refuses if it does not know it.
std::optional<std::string> valueInPython(const NvccOption &option) {
  switch (option.kind) {
  case NvccOption::Kind::Architecture:
    return R"("")";
  case NvccOption::Kind::Host:
    return R"("$host")";
  case NvccOption::Kind::Linker:
    return R"("-Wl,$1")";
  case NvccOption::Kind::Standard:
    return R"({"c++11": "-std=c++17", "c++14": "-std=c++17", "c++17": "-std=c++17", "c++20": "-std=c++20"})";
  case NvccOption::Kind::Plain:
    break;
  }
  if (option.hip)
    return '"' + *option.hip + '"';
  std::vector<std::string> entries;
  entries.reserve(option.values.size());
  for (const auto &[value, hip] : option.values)
    entries.push_back(fmt::format(R"("{}": "{}")", value, hip));
  return entries.empty() ? std::nullopt : std::optional("{" + join(entries, ", ") + "}");
}

} // namespace

BuildTexts portScripts(const project::Project &project) {
  std::vector<fs::path> relatives = project.extensionScripts;
  const fs::path setup = "setup.py";
  if (std::ranges::count(relatives, setup) == 0 && std::ranges::count(project.otherFiles, setup) > 0 &&
      !project.excluded.contains(setup) && fs::is_regular_file(fs::symlink_status(project.root / setup)))
    if (const std::string text = readFile(project.root / setup);
        contains(toLower(text), "cmake") ? project.keepsCuda : contains(text, "nvcc"))
      relatives.push_back(setup);
  BuildTexts scripts;
  for (const fs::path &relative : relatives) {
    BuildText &script =
        scripts.try_emplace(project.root / relative, project.root / relative, relative).first->second;
    reportLimits(script);
    if (contains(script.text(), supportFile.native()))
      continue;
    if (contains(script.text(), "cpp_extension"))
      portPyTorchScript(script);
    else
      portPlainScript(script, project.keepsCuda);
    script.commit();
  }
  return scripts;
}

std::string supportFileFor(const BuildTexts &scripts) {
  std::map<std::string, std::string> tables;
  const auto add = [&](const char *table, std::string_view key, std::string_view value) {
    tables[table] += fmt::format("    \"{}\": {},\n", key, value);
  };
  for (const auto &[name, option] : rules::buildRules().options)
    if (const std::optional<std::string> value = valueInPython(option); value && namesWord(scripts, name))
      add(option.takesValue ? "OPTIONS_WITH_VALUE: dict[str, str | dict[str, str]]"
                            : "PLAIN_OPTIONS: dict[str, str]",
          name, *value);
  for (const rules::GpuLibrary &library : rules::buildRules().libraries)
    for (const std::string &name : library.cuda)
      if (!library.hip.empty() && namesWord(scripts, name))
        add("LIBRARIES: dict[str, str]", name, '"' + library.hip + '"');
  std::string text = readFile(rules::rulesFolder() / "python" / supportFile.filename());
  for (const auto &[table, entries] : tables)
    text = replaceAll(text, fmt::format("{} = {{}}", table), fmt::format("{} = {{\n{}}}", table, entries));
  return text;
}

} // namespace hipshift::buildfile::python
