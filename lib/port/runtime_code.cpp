#include "lib/port/runtime_code.h"

#include "lib/port/support_headers.h"
#include "lib/source/string_literals.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::port {
namespace {

/// Literals that follow each other, and so are one string.
struct WrittenString {
  std::size_t source = 0;
  source::TokenRange literals;
  std::string value;
};

std::vector<WrittenString> stringsWith(const project::Project &project,
                                       std::initializer_list<std::string_view> words) {
  const auto hasWord = [&](std::string_view text) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
  };
  std::vector<WrittenString> found;
  for (std::size_t source = 0; source < project.sources.size(); ++source) {
    const source::TokenizedText &tokens = *project.sources[source].tokens;
    if (project::isSupportHeader(project.sources[source]) || !hasWord(tokens.text()))
      continue;
    for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
      WrittenString string{source, {index, index}, {}};
      for (; tokens[index].kind == source::TokenKind::String &&
             tokens[index].directive == tokens[string.literals.first].directive;
           string.literals.end = ++index)
        string.value += source::valueOfLiteral(tokens[index].text);
      if (hasWord(string.value))
        found.push_back(std::move(string));
    }
  }
  return found;
}

void replaceString(rewrite::FileRewrite &rewrite, const WrittenString &string, std::string_view value) {
  const source::Token &first = rewrite.tokens[string.literals.first];
  const std::string between =
      fmt::format("{}{}{:{}}", first.directive >= 0 ? " \\" : "", rewrite.tokens.lineEnd(), "",
                  first.offset - rewrite.tokens.lineStart(first.offset));
  const std::string_view closing =
      first.text.substr(first.text.starts_with("R\"") ? first.text.rfind(')') : 0);
  rewrite.replace(string.literals,
                  first.text.starts_with("R\"") && !contains(value, closing)
                      ? fmt::format("{}{}{}", first.text.substr(0, first.text.find('(') + 1), value, closing)
                      : source::asLiterals(value, between));
}

void relocate(const rules::Finding &finding, const WrittenString &string, rewrite::FileRewrite &rewrite) {
  // The program may add headers, definitions and other text before it compiles.
  if (isOneOf(finding.id, {"not-parsed", "missing-dependency"}))
    rewrite.report(
        "unchecked", string.literals.first,
        "the kernels in this string do not parse by themselves, so they are ported from their tokens alone",
        "Run `hipshift verify` with an input that compiles them.");
  else
    rewrite.report(finding.id, string.literals.first,
                   fmt::format("in line {} of this string, {}", finding.position.line, finding.message),
                   finding.advice);
}

std::string nameRows(const rules::RuleSet &rules) {
  std::string rows = "  {\"cooperative_groups\", \"hipshift::cooperative_groups\", \"groups.h\"}, \\\n"
                     // A program may have a variable of this name, which cannot be qualified.
                     "  {\"warpSize\", \"hipshift_warp_size\", \"\"}, \\\n";
  for (const auto &[name, rule] : rules.names)
    if ((name.starts_with("__") || name.starts_with("nv_")) && rule.isMapped() && !contains(rule.hip, "\"") &&
        (rule.support.empty() ? rule.hip != name
                              : rules::cudaFacts().runtimeCompiledHeaders.contains(rule.support)))
      rows += fmt::format("  {{\"{}\", \"{}\", \"{}\"}}, \\\n", name, rule.hip, rule.support);
  return rows;
}

std::string headerRows(const rules::RuleSet &rules, std::map<fs::path, std::string> headers) {
  for (const auto &[name, rule] : rules.headers) {
    const std::string support = rule.support.empty() ? fs::path(rule.hip).filename().string() : rule.support;
    if (rules::cudaFacts().runtimeCompiledHeaders.contains(support))
      headers[name] = fmt::format("#include \"{}/{}\"\n", project::supportFolder, support);
    else if (isOneOf(rule.hip, {"hip/hip_runtime.h", "hip/hip_fp16.h", "hip/hip_bf16.h"}))
      headers[name] = fmt::format("#include <{}>\n", rule.hip);
  }
  // hipRTC and rtc_library.h have all that is needed of these.
  for (const char *name : {"hip/hip_fp16.h", "new", "string.h", "type_traits"})
    headers[name] = "\n";
  for (const int bits : {8, 16, 32})
    headers["stdint.h"] +=
        fmt::format("typedef __INT{0}_TYPE__ int{0}_t;\ntypedef __UINT{0}_TYPE__ uint{0}_t;\n", bits);
  // ROCm 6's hipRTC declares the first two as well, and so.
  headers["stdint.h"] += "typedef long long int64_t;\ntypedef unsigned long long uint64_t;\n"
                         "typedef __UINTPTR_TYPE__ uintptr_t;\n";
  headers["math.h"] = "#ifndef INFINITY\n#define INFINITY __builtin_huge_valf()\n#endif\n";
  std::string rows;
  for (const auto &[name, text] : headers)
    rows += fmt::format("  {{\"{}\", {}}}, \\\n", name.string(), source::asLiterals(text, " \\\n   "));
  return rows;
}

} // namespace

bool usesNvrtc(const project::Project &project) {
  return std::ranges::any_of(project.sources, [](const project::SourceFile &file) {
    return !project::isSupportHeader(file) && contains(file.tokens->text(), "nvrtcCreateProgram");
  });
}

void portKernelsInStrings(const project::Project &project,
                          const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites,
                          const std::function<Port(const project::Project &)> &portKernels) {
  std::vector<WrittenString> strings =
      usesNvrtc(project) ? stringsWith(project, {"__global__", "__device__"}) : std::vector<WrittenString>();
  std::erase_if(strings, [&](const WrittenString &string) {
    return !contains(string.value, "{") || rewrites[string.source]->isAlreadyHip ||
           rewrites[string.source]->isForNvidiaOnly(string.literals.first);
  });
  if (strings.empty())
    return;
  const TemporaryFolder folder;
  for (std::size_t index = 0; index < strings.size(); ++index)
    writeFile(folder.path() / fmt::format("{}.cu", index), strings[index].value);
  const project::Project kernels = project::Project::scan(folder.path(), {}, rewrites.front()->rules);
  const Port ported = portKernels(kernels);
  for (std::size_t source = 0; source < kernels.sources.size(); ++source) {
    const project::SourceFile &file = kernels.sources[source];
    const WrittenString &string = strings.at(std::stoul(file.relative.stem()));
    rewrite::FileRewrite &rewrite = *rewrites[string.source];
    std::string text = ported.files[source].text;
    if (constexpr std::string_view runtime = "#include <hip/hip_runtime.h>"; contains(text, runtime))
      text.erase(text.find(runtime), runtime.size() + file.tokens->lineEnd().size());
    if (text != string.value)
      replaceString(rewrite, string, text);
    for (const rules::Finding &finding : ported.findings)
      if (finding.file == file.path)
        relocate(finding, string, rewrite);
  }
}

void fillRuntimeTables(Port &port, const rules::RuleSet &rules,
                       const std::function<void(std::map<fs::path, std::string> &)> &fit) {
  const auto tables = port.supportHeaders.find(fs::path(project::supportFolder) / "rtc_tables.h");
  if (tables == port.supportHeaders.end())
    return;
  std::map<fs::path, std::string> headers;
  for (const std::string &name : rules::cudaFacts().runtimeCompiledHeaders)
    addSupportHeader(headers, name);
  fit(headers);
  tables->second.insert(
      tables->second.rfind("#endif"),
      fmt::format("#define HIPSHIFT_RTC_NAMES \\\n{}\n#define HIPSHIFT_RTC_HEADERS \\\n{}\n", nameRows(rules),
                  headerRows(rules, std::move(headers))));
}

void acceptLoadedModules(const project::Project &project, Port &port, bool buildMakesModules) {
  const auto isLoad = [](const rules::Finding &finding) {
    return finding.id == "device-binary" && finding.message.starts_with("'cuModuleLoad");
  };
  const auto isModule = [](const fs::path &file) {
    return isOneOf(file.extension().native(), {".ptx", ".cubin", ".fatbin"});
  };
  if (std::ranges::none_of(port.findings, isLoad) || (!buildMakesModules && !usesNvrtc(project)) ||
      std::ranges::any_of(project.otherFiles, isModule) ||
      !stringsWith(project, {".entry ", ".target sm_"}).empty())
    return;
  for (rules::Finding &finding : port.findings)
    if (isLoad(finding)) {
      finding.severity = rules::Severity::Warning;
      finding.message = fmt::format("this must load a module that the ported {} makes, and none of NVIDIA's",
                                    buildMakesModules ? "build" : "program");
      finding.advice =
          "Nothing, if it does. Such a module is binary, whatever its name, so read it by its size.";
    }
}

} // namespace hipshift::port
